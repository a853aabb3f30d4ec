package classpath

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ambit/ambit/internal/java/classes/classfile"
)

// JDK is an installed JDK or Java runtime. ambit reads its files, and never runs it.
type JDK struct {
	Home    string
	Release int
	// runtimeJar is the rt.jar of Java 8, which has no module image.
	runtimeJar string
}

func (j *JDK) String() string { return fmt.Sprintf("JDK %d at %s", j.Release, j.Home) }

// FindJDK interprets the --jdk option: a home folder, "none", or "" to try JAVA_HOME and then the java on PATH.
// It returns nil if the built-in API is to be used.
func FindJDK(option string) (*JDK, error) {
	switch option {
	case "none":
		return nil, nil
	case "":
		if jdk := jdkAt(os.Getenv("JAVA_HOME")); jdk != nil {
			return jdk, nil
		}
		return jdkAt(homeOfJavaOnPath()), nil
	}
	if jdk := jdkAt(option); jdk != nil {
		return jdk, nil
	}
	return nil, fmt.Errorf("%s: not the home folder of a JDK 8 or later: it has no readable lib/modules or rt.jar", option)
}

func homeOfJavaOnPath() string {
	java, err := exec.LookPath("java")
	if err != nil {
		return ""
	}
	if java, err = filepath.EvalSymlinks(java); err != nil {
		return ""
	}
	return filepath.Dir(filepath.Dir(java))
}

// jdkAt returns nil for a folder that holds no JDK, such as that of a version manager's launcher.
func jdkAt(folder string) *JDK {
	if folder == "" {
		return nil
	}
	// The second form is a macOS bundle.
	for _, home := range []string{folder, filepath.Join(folder, "Contents", "Home")} {
		release := statedRelease(home)
		if image := filepath.Join(home, "lib", "modules"); isFile(image) {
			if release == 0 {
				release = imageRelease(image)
			}
			if release > 0 {
				return &JDK{Home: home, Release: release}
			}
		}
		for _, jar := range []string{filepath.Join(home, "jre", "lib", "rt.jar"), filepath.Join(home, "lib", "rt.jar")} {
			if isFile(jar) && (release == 0 || release == 8) {
				return &JDK{Home: home, Release: 8, runtimeJar: jar}
			}
		}
	}
	return nil
}

// statedRelease reads the line JAVA_VERSION="17.0.2" or "1.8.0_392" of the release file. Zero means that it has none.
func statedRelease(home string) int {
	about, _ := os.ReadFile(filepath.Join(home, "release"))
	_, version, _ := strings.Cut(string(about), `JAVA_VERSION="`)
	version = strings.TrimPrefix(version, "1.")
	release, _ := strconv.Atoi(version[:len(version)-len(strings.TrimLeft(version, "0123456789"))])
	return release
}

// imageRelease tells the release from the version of a class file in the image, or returns zero.
func imageRelease(path string) int {
	im, err := openImage(path)
	if err != nil {
		return 0
	}
	data, _ := im.module("java.base").Read("java/lang", "Object")
	object, err := classfile.Parse(data)
	if err != nil {
		return 0
	}
	return object.Release
}
