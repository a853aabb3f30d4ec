package classpath

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/internal/java/classes/classfile"
)

func platform(t testing.TB, home string, release int) *Platform {
	t.Helper()
	jdk, err := FindJDK(home)
	if err != nil {
		t.Fatal(err)
	}
	p, err := new(Cache).Platform(jdk, release)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func checkPlatform(t *testing.T, p *Platform, description string) {
	t.Helper()
	if !strings.Contains(p.Description, description) {
		t.Errorf("got %q, want %q", p.Description, description)
	}
	if got := p.ModulesWith("java/sql"); !slices.Equal(got, []string{"java.sql"}) || len(p.ModulesWith("java")) > 0 {
		t.Errorf("%s: java.sql is in %v", description, got)
	}
	base := p.Module("java.base")
	if !slices.Contains(base.Classes("java/util"), "Map$Entry") || !slices.Contains(base.Packages(), "java/util/zip") {
		t.Errorf("%s: listings are incomplete", description)
	}
	for class, since := range map[string]int{"Object": 8, "Module": 9, "Record": 14, "IO": 25, "Absent": 99} {
		if data, err := base.Read("java/lang", class); err != nil || (data != "") != (p.Release >= since) {
			t.Errorf("%s: %s has %d bytes (%v)", description, class, len(data), err)
		}
	}
	for _, class := range base.Classes("java/lang") {
		data, _ := base.Read("java/lang", class)
		c, err := classfile.Parse(data)
		if err == nil {
			_, _, err = c.Entries()
		}
		if err != nil || c.Name != "java/lang/"+class {
			t.Fatalf("%s: %s: %v", description, class, err)
		}
	}
}

func TestBuiltInPlatforms(t *testing.T) {
	for _, release := range []int{0, 8, 9, 17, 25} {
		checkPlatform(t, platform(t, "none", release), "built-in")
	}
	if _, err := new(Cache).Platform(nil, 26); err == nil {
		t.Error("release 26 was accepted")
	}
}

func TestJDKPlatforms(t *testing.T) {
	home := testenv.JDK(t, "25")
	checkPlatform(t, platform(t, home, 0), "JDK 25 at")
	checkPlatform(t, platform(t, home, 8), "release 8 from JDK 25")
	checkPlatform(t, platform(t, home, 21), "release 21 from JDK 25")
	if got := imageRelease(filepath.Join(home, "lib", "modules")); got != 25 {
		t.Errorf("the image is of release %d", got)
	}
}

func TestCompressedImages(t *testing.T) {
	if testing.Short() {
		t.Skip("runs jlink")
	}
	home := testenv.JDK(t, "25")
	want := platform(t, home, 0).Module("java.base")
	for _, compression := range []string{"1", "zip-1"} {
		out := filepath.Join(t.TempDir(), "image")
		jlink := exec.Command(filepath.Join(home, "bin", "jlink"), "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
			"--add-modules", "java.base", "--compress", compression, "--output", out)
		if text, err := jlink.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, text)
		}
		got := platform(t, out, 0).Module("java.base")
		for _, class := range want.Classes("java/util") {
			data, _ := want.Read("java/util", class)
			if other, err := got.Read("java/util", class); other != data {
				t.Fatalf("compression %s: %s differs (%v)", compression, class, err)
			}
		}
	}
}

func TestJava8(t *testing.T) {
	home := t.TempDir()
	save(t, home, "release", []byte(`JAVA_VERSION="1.8.0_392"`))
	save(t, home, "jre/lib/rt.jar", zipOf(t, "java/lang/Object.class", "object"))
	save(t, home, "jre/lib/ext/nashorn.jar", zipOf(t, "jdk/nashorn/A.class", "a"))
	p := platform(t, home, 0)
	wantClass(t, p.Module(p.ModulesWith("java/lang")[0]), "java/lang", "Object", "object")
	wantClass(t, p.Module(p.ModulesWith("jdk/nashorn")[0]), "jdk/nashorn", "A", "a")
	checkPlatform(t, platform(t, home, 17), "built-in")
}

func TestFindJDK(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the java on PATH is not an .exe")
	}
	homes := map[string]string{}
	for _, version := range []string{"17.0.2", "21"} {
		home, _ := filepath.EvalSymlinks(t.TempDir())
		homes[version] = home
		save(t, home, "release", []byte(`JAVA_VERSION="`+version+`"`))
		save(t, home, "lib/modules", []byte("damaged"))
		save(t, home, "bin/java", nil)
	}
	for _, c := range []struct {
		option, javaHome, path string
		want                   int
	}{
		{homes["21"], homes["17.0.2"], "", 21},
		{"", homes["17.0.2"], filepath.Join(homes["21"], "bin"), 17},
		{"", t.TempDir(), filepath.Join(homes["21"], "bin"), 21},
		{"none", homes["21"], "", 0},
		{"", "", "", 0},
	} {
		t.Setenv("JAVA_HOME", c.javaHome)
		t.Setenv("PATH", c.path)
		if jdk, err := FindJDK(c.option); err != nil || (jdk == nil) != (c.want == 0) || jdk != nil && jdk.Release != c.want {
			t.Errorf("%+v: got %v, %v", c, jdk, err)
		}
	}
	if _, err := FindJDK("no such folder"); err == nil || !strings.Contains(err.Error(), "no such folder") {
		t.Errorf("got %v", err)
	}
	if _, err := new(Cache).Platform(jdkAt(homes["21"]), 0); err == nil || !strings.Contains(err.Error(), homes["21"]) {
		t.Errorf("a damaged image gave %v", err)
	}
}

// tinyImage has one resource, "/m/A.class", in the given compression.
func tinyImage(compression, body string) []byte {
	texts := "\x00m\x00A\x00class\x00" + compression + "\x00"
	resource := le.AppendUint64(le.AppendUint64(le.AppendUint32(nil, packedMagic), uint64(len(body))), 4)
	resource = append(append(le.AppendUint32(resource, 11), 0, 0, 0, 0, 1), body...)
	locations := []byte{locationModule << 3, 1, locationBase << 3, 3, locationExtension << 3, 5, locationPacked << 3, byte(len(resource)), 0}
	var data []byte
	for _, word := range []int{imageMagic - 1<<32, 1 << 16, 0, 1, 1, len(locations), len(texts), -1, 0} {
		data = le.AppendUint32(data, uint32(word))
	}
	return slices.Concat(data, locations, []byte(texts), resource)
}

const sharedPool = "\xCA\xFE\xBA\xBE\x00\x00\x00\x45\x00\x02\x17\xA5"

func TestSharedStrings(t *testing.T) {
	im, err := parseImage("tiny", tinyImage("compact-cp", sharedPool))
	if err != nil {
		t.Fatal(err)
	}
	wantClass(t, im.module("m"), "", "A", sharedPool[:10]+"\x01\x00\x05class")
}

func FuzzImage(f *testing.F) {
	f.Add(tinyImage("compact-cp", sharedPool))
	f.Add(tinyImage("zip", "\x78\x01\x01\x04\x00\xFB\xFFdata"))
	f.Fuzz(func(t *testing.T, data []byte) {
		im, err := parseImage("fuzzed", data)
		if err == nil {
			for _, module := range slices.Concat(im.modules(), im.holders("p"), []string{"m"}) {
				readAll(im.module(module))
			}
			_, err = im.module("m").Read("", "A")
		}
		if err != nil && !strings.HasPrefix(err.Error(), "fuzzed: ") {
			t.Errorf("the image is not named: %v", err)
		}
	})
}

func BenchmarkFirstClass(b *testing.B) {
	home := testenv.JDK(b, "25")
	for name, key := range map[string]cacheKey{"image": {home, 0}, "ct.sym": {home, 17}, "built-in": {"none", 0}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				p := platform(b, key.path, key.release)
				if data, err := p.Module(p.ModulesWith("java/lang")[0]).Read("java/lang", "String"); data == "" {
					b.Fatal(err)
				}
			}
		})
	}
}
