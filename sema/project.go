package sema

import "context"

// Describer is a Program that is made of modules, found from build files or from the layout of folders.
type Describer interface {
	// Describe tells what was found around the requested paths.
	Describe(ctx context.Context) (*Project, error)
}

// Project describes the modules of a program. Its paths are absolute.
type Project struct {
	// Root is the project's top folder.
	Root string
	// Build is "maven", "gradle" or "none".
	Build string
	// Platform says where the standard classes come from, such as "JDK 25 at /opt/jdk" or "built-in API".
	Platform string
	Modules  []ProjectModule
	// Skipped lists the requested files that lie in a build but that it does not compile.
	Skipped []string
	Missing Missing
	// Landmarks are the files and folders, which need not exist, that a build or a download would make or touch.
	Landmarks []string
}

// ProjectModule is a set of sources that are compiled together.
type ProjectModule struct {
	// Name is unique in the project, such as "com.example:app" or "com.example:app (test)".
	Name string
	// BuildFile is the POM or script that defines the module, if there is one.
	BuildFile string
	Roots     []string
	// Release is the language level, or zero for the platform's.
	Release  int
	Encoding string
	// Requires names the modules of the project whose sources this one sees.
	Requires []string
	// ClassPath lists the jars and class folders that were found, in order.
	ClassPath []string
}

// Incomplete is a Program that can lack some of its inputs.
type Incomplete interface {
	// Missing tells what the requested files need that is not there. It is called after they were analysed, so
	// it may include what the analysis found out, such as a corrupt jar.
	Missing(ctx context.Context) Missing
}

// Missing is what keeps a program from being checked in full.
type Missing struct {
	// Artifacts are the dependencies and generated sources that are not on this machine, such as
	// "com.google.guava:guava:33.0-jre". They matter to a verdict only if some names stay unknown.
	Artifacts []string
	// Gaps tell, in a phrase each, why else some declarations may be absent, such as "the annotation processor
	// auto-value has not run". Like Artifacts, they matter only if some names stay unknown.
	Gaps []string
	// Fetch lists the commands that would bring them, such as "mvn dependency:go-offline".
	Fetch []string
	// Warnings names the kinds of warning that the options ask for and that are not checked.
	Warnings []string
	// Problems are faults in build files and on the class path.
	Problems []Problem
}

// Problem is something in a build file or on the class path that could not be read.
type Problem struct {
	// Path is absolute. Line counts from 1, and is zero where there is none.
	Path    string
	Line    int
	Message string
	// Broken marks an input that is itself faulty, such as a malformed POM or a corrupt jar: the job counts as
	// not done. Without it, the input only goes beyond what can be read without running the build.
	Broken bool
}
