package classpath

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// zipOf takes names and contents in turn.
func zipOf(t testing.TB, files ...string) []byte {
	var buffer bytes.Buffer
	w := zip.NewWriter(&buffer)
	for pair := range slices.Chunk(files, 2) {
		header := &zip.FileHeader{Name: pair[0]}
		if len(pair[1]) > 4 {
			header.Method = zip.Deflate
		}
		entry, err := w.CreateHeader(header)
		if err == nil {
			_, err = entry.Write([]byte(pair[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return buffer.Bytes()
}

func save(t testing.TB, dir, name string, data []byte) string {
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantClass(t *testing.T, root Root, pkg, class, want string) {
	t.Helper()
	if got, err := root.Read(pkg, class); got != want || err != nil {
		t.Errorf("%s/%s in %s: got %q, %v; want %q", pkg, class, root.Path(), got, err, want)
	}
}

func TestJarsAndFoldersLookAlike(t *testing.T) {
	dir := t.TempDir()
	files := []string{"p/q/B.class", "deflated", "p/q/A.class", "a", "Top.class", "top", "r/notes.txt", "text"}
	for pair := range slices.Chunk(files, 2) {
		save(t, dir, "classes/"+pair[0], []byte(pair[1]))
	}
	save(t, dir, "lib/plain.jar", zipOf(t, files...))
	save(t, dir, "lib/launcher.JAR", append([]byte("#!/bin/sh\n"), zipOf(t, files...)...))
	save(t, dir, "lib/padded.jar", append(zipOf(t, files...), "\x00\x00\x00"...))
	save(t, dir, "lib/README", nil)
	roots, faults := new(Cache).Open([]string{filepath.Join(dir, "classes"), filepath.Join(dir, "lib", "*")}, 25)
	if len(roots) != 4 || faults != nil {
		t.Fatal(roots, faults)
	}
	for _, root := range roots {
		wantClass(t, root, "p/q", "B", "deflated")
		wantClass(t, root, "", "Top", "top")
		wantClass(t, root, "p/q", "a", "")
		got := fmt.Sprint(root.Packages(), root.Classes("p/q"), root.Has("p"), root.Has("r"), root.Has("p/q"))
		if want := "[ p/q] [A B] false false true"; got != want {
			t.Errorf("%s: got %s, want %s", root.Path(), got, want)
		}
	}
}

func TestMultiRelease(t *testing.T) {
	classes := []string{"META-INF/versions/17/p/A.class", "17", "META-INF/versions/9/p/A.class", "9", "p/A.class", "base"}
	multi := save(t, t.TempDir(), "a.jar", zipOf(t, append(classes, "META-INF/MANIFEST.MF", "Multi-Rel\r\n ease: true\r\n")...))
	plain := save(t, t.TempDir(), "a.jar", zipOf(t, classes...))
	for key, want := range map[cacheKey]string{{multi, 8}: "base", {multi, 11}: "9", {multi, 25}: "17", {plain, 25}: "base"} {
		jar, err := OpenJar(key.path, key.release)
		if err != nil {
			t.Fatal(err)
		}
		wantClass(t, jar, "p", "A", want)
	}
}

func TestManifestClassPath(t *testing.T) {
	dir := t.TempDir()
	a := save(t, dir, "a.jar", zipOf(t, "META-INF/MANIFEST.MF", "Class-Path: absent.jar more%20jars/b.jar a.jar\n"))
	b := save(t, dir, "more jars/b.jar", zipOf(t))
	roots, faults := new(Cache).Open([]string{a}, 25)
	if faults != nil || len(roots) != 2 || roots[1].Path() != b {
		t.Error(roots, faults)
	}
}

func TestLongManifests(t *testing.T) {
	const attribute = "Automatic-Module-Name: mine\r\n"
	padding := strings.Repeat("Name: p/A.class\r\n", 5000)
	for manifest, want := range map[string]string{
		attribute + "\r\n" + padding: "mine",
		padding + attribute:          "mine",
		padding + "\r\n" + attribute: "a",
	} {
		jar, err := OpenJar(save(t, t.TempDir(), "a.jar", zipOf(t, "META-INF/MANIFEST.MF", manifest)), 25)
		if err != nil || jar.AutomaticModuleName() != want {
			t.Errorf("the name is not %s (%v)", want, err)
		}
	}
}

func TestLongLocalHeader(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	w, _ := archive.CreateHeader(&zip.FileHeader{Name: "p/A.class", Method: zip.Deflate, Extra: append([]byte{0xFE, 0xCA, 200, 0}, make([]byte, 200)...)})
	_, _ = w.Write([]byte("a"))
	_ = archive.Close()
	jar, err := OpenJar(save(t, t.TempDir(), "a.jar", data.Bytes()), 25)
	if err != nil {
		t.Fatal(err)
	}
	wantClass(t, jar, "p", "A", "a")
}

func TestAutomaticModuleName(t *testing.T) {
	for file, want := range map[string]string{"commons-io-2.11.0.jar": "commons.io", "a__b-1.jar": "a.b", "log4j.jar": "log4j"} {
		jar, err := OpenJar(save(t, t.TempDir(), file, zipOf(t)), 25)
		if err != nil || jar.AutomaticModuleName() != want {
			t.Errorf("%s is not %s (%v)", file, want, err)
		}
	}
}

func TestZip64(t *testing.T) {
	var files []string
	for i := range 1 << 16 {
		files = append(files, fmt.Sprintf("p/C%d.class", i), "c")
	}
	jar, err := OpenJar(save(t, t.TempDir(), "big.jar", zipOf(t, files...)), 25)
	if err != nil {
		t.Fatal(err)
	}
	wantClass(t, jar, "p", "C65535", "c")
}

func TestFaultsNameTheJar(t *testing.T) {
	good := zipOf(t, "p/A.class", strings.Repeat("class", 100))
	flipped, huge := slices.Clone(good), slices.Clone(good)
	flipped[localSize+len("p/A.class")+3] ^= 0x55
	le.PutUint32(huge[bytes.Index(huge, []byte(directoryMagic))+24:], MaxEntrySize+1)
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"empty.jar":   {nil, "not a valid jar"},
		"page.jar":    {[]byte("<html>404</html>"), "not a valid jar"},
		"cut.jar":     {good[:len(good)-30], "not a valid jar"},
		"flipped.jar": {flipped, "p/A.class: the compressed data is damaged"},
		"huge.jar":    {huge, "limit of 64 MiB"},
	} {
		root, err := new(Cache).Root(save(t, t.TempDir(), name, c.data), 25)
		if err == nil {
			_, err = root.Read("p", "A")
		}
		if err == nil || !strings.Contains(err.Error(), name) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func readAll(root Root) {
	for _, pkg := range root.Packages() {
		for _, class := range root.Classes(pkg) {
			_, _ = root.Read(pkg, class)
		}
	}
}

func FuzzJar(f *testing.F) {
	f.Add(zipOf(f, "META-INF/MANIFEST.MF", "Multi-Release: true\n", "META-INF/versions/9/A.class", "9", "p/A.class", "deflated"))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, data []byte) {
		jar, err := OpenJar(save(t, dir, "fuzz.jar", data), 25)
		if err == nil {
			readAll(jar)
			err = jar.archive.file.(*os.File).Close()
		}
		if err != nil && !strings.Contains(err.Error(), "fuzz.jar") {
			t.Errorf("the jar is not named: %v", err)
		}
	})
}

func TestAJarThatIsNotReadAgainIsClosed(t *testing.T) {
	const descriptors = "/proc/self/fd"
	if _, err := os.Stat(descriptors); err != nil {
		t.Skip("this system does not list open files")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	dir, sound := t.TempDir(), zipOf(t, "p/A.class", "a")
	if _, err := OpenJar(save(t, dir, "damaged.jar", bytes.Replace(sound, []byte("PK\x01\x02"), []byte("PK\x00\x00"), 1)), 25); err == nil {
		t.Fatal("a jar with a damaged directory was opened")
	}
	library, err := OpenJar(save(t, dir, "library.aar", zipOf(t, "classes.jar", string(sound))), 25)
	if err != nil {
		t.Fatal(err)
	}
	wantClass(t, library, "p", "A", "a")
	open, _ := filepath.Glob(descriptors + "/*")
	for _, descriptor := range open {
		if path, _ := os.Readlink(descriptor); strings.HasPrefix(path, dir) {
			t.Errorf("%s is still open", path)
		}
	}
}

func TestPackagesThatTakeTurns(t *testing.T) {
	jar, err := OpenJar(save(t, t.TempDir(), "a.jar", zipOf(t, "p/A.class", "a", "q/B.class", "b", "p/notes", "", "p/C.class", "c", "p/A.class", "later")), 25)
	if err != nil {
		t.Fatal(err)
	}
	wantClass(t, jar, "p", "A", "later")
	wantClass(t, jar, "q", "B", "b")
	if got := jar.Classes("p"); !slices.Equal(got, []string{"A", "C"}) {
		t.Errorf("p has %v", got)
	}
}

func TestJarThatIsRewrittenWhileOpen(t *testing.T) {
	dir := t.TempDir()
	jar, err := OpenJar(save(t, dir, "a.jar", zipOf(t, "p/A.class", "a")), 25)
	if err != nil {
		t.Fatal(err)
	}
	save(t, dir, "a.jar", zipOf(t, "other/Longer.class", "quite another text"))
	if got, err := jar.Read("p", "A"); err == nil || !strings.Contains(err.Error(), "a.jar") {
		t.Errorf("got %q and %v, want an error that names the jar", got, err)
	}
}
