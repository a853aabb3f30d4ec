package library

import (
	"archive/zip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/classes/loader"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// archivesOf lists where the sources of a class may be.
func archivesOf(top *types.Class, jdk *classpath.JDK) []string {
	origin := loader.Origin(top)
	if jdk != nil && strings.HasPrefix(origin, filepath.Clean(jdk.Home)+string(filepath.Separator)) {
		return []string{filepath.Join(jdk.Home, "lib", "src.zip"), filepath.Join(jdk.Home, "src.zip")}
	}
	stem, isJar := strings.CutSuffix(origin, ".jar")
	if !isJar {
		return nil
	}
	archives := []string{stem + "-sources.jar"}
	// Gradle keeps each file of a version in a folder that is named after its digest.
	if version := filepath.Dir(filepath.Dir(origin)); strings.Contains(version, "files-2.1") {
		digests, _ := os.ReadDir(version)
		for _, digest := range digests {
			archives = append(archives, filepath.Join(version, digest.Name(), filepath.Base(archives[0])))
		}
	}
	return archives
}

type entryKey struct {
	archive, name  string
	size, modified int64
}

// recent holds the last few files that were sought, since each of a class's members asks again.
var recent struct {
	sync.Mutex
	trees map[entryKey]*syntax.File
}

const maxRecent = 32

// attachedSource returns nil if there is none that can be read.
func attachedSource(top *types.Class, jdk *classpath.JDK) *syntax.File {
	recent.Lock()
	defer recent.Unlock()
	for _, archive := range archivesOf(top, jdk) {
		info, err := os.Stat(archive)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		key := entryKey{archive, fileName(top), info.Size(), info.ModTime().UnixNano()}
		tree, known := recent.trees[key]
		if !known {
			if file := readEntry(archive, key.name); file != nil {
				tree = parse(top, file.Text)
			}
			if len(recent.trees)%maxRecent == 0 {
				recent.trees = map[entryKey]*syntax.File{}
			}
			recent.trees[key] = tree
		}
		if tree != nil {
			return tree
		}
	}
	return nil
}

// readEntry finds a file at the top of an archive, or in a module's folder.
func readEntry(archive, name string) *source.File {
	files, err := zip.OpenReader(archive)
	if err != nil {
		return nil
	}
	defer files.Close()
	for _, entry := range files.File {
		if _, inModule, _ := strings.Cut(entry.Name, "/"); entry.Name != name && inModule != name || entry.UncompressedSize64 > source.MaxSize {
			continue
		}
		reader, err := entry.Open()
		if err != nil {
			return nil
		}
		defer reader.Close()
		data, err := io.ReadAll(reader)
		if err != nil {
			return nil
		}
		file, _ := source.Decode(name, data, nil)
		return file
	}
	return nil
}
