package java_test

import (
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
)

func TestAnAbsentJarShadowsLaterCopiesOfItsPackages(t *testing.T) {
	const (
		absent  = "<dependency><groupId>org.tree</groupId><artifactId>tree-core</artifactId><version>1</version></dependency>"
		present = "<dependency><groupId>t</groupId><artifactId>copy</artifactId><version>1</version></dependency>"
	)
	jar := zipOf("org/tree/Node.class", classWith("org/tree/Node", "old"), "org/trees/Oak.class", classWith("org/trees/Oak"))
	maven := func(dependencies string) build {
		return pom("<dependencies>"+dependencies+"</dependencies>").publishing("copy", jar).with("m2/org/tree/tree-core/1/tree-core-1.pom", "<project/>")
	}
	gradle := build{"build.gradle": "dependencies { implementation 'org.tree:tree-core:1'\nimplementation 't:copy:1' }"}.publishing("copy", jar)
	for _, c := range []struct {
		name  string
		build build
		want  string
	}{
		{"member that the copy lacks", maven(absent + present).calling("org.tree.Node.fresh();"), "unknown"},
		{"the same in Gradle, with no POM either", gradle.calling("org.tree.Node.fresh();"), "unknown"},
		{"member that the copy has", maven(absent + present).calling("org.tree.Node.old();"), "valid"},
		{"copy that comes first", maven(present + absent).calling("org.tree.Node.fresh();"), "error"},
		{"another package of the same jar", maven(absent + present).calling("org.tree.Node.fresh(); org.trees.Oak.fresh();"), "error"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := verdictOn(t, c.build.save(t), ambit.Options{Options: sema.Options{JDK: "none"}}); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestAJarCannotAddToAPackageThatTheJDKExports(t *testing.T) {
	jar := zipOf("org/w3c/dom/Extra.class", classWith("org/w3c/dom/Extra"), "sun/nio/ch/Extra.class", classWith("sun/nio/ch/Extra"),
		"javax/xml/more/Extra.class", classWith("javax/xml/more/Extra"))
	for _, c := range []struct{ release, pkg, want string }{
		{"17", "org.w3c.dom", "error"}, {"8", "org.w3c.dom", "valid"}, {"17", "sun.nio.ch", "valid"}, {"17", "javax.xml.more", "valid"},
	} {
		files := pom(dependingOn("x")+compiling("<release>"+c.release+"</release>")).publishing("x", jar).calling(c.pkg + ".Extra e;")
		if got := verdictOn(t, files.save(t), ambit.Options{Options: sema.Options{JDK: "none"}}); got != c.want {
			t.Errorf("%s at release %s: got %s, want %s", c.pkg, c.release, got, c.want)
		}
	}
}
