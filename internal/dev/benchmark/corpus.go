package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A corpus is a folder of Java sources.
type corpus struct {
	dir   string
	lines int
	// list is an argument file that names each source but module-info.java.
	list string
}

func survey(dir, scratch string) (corpus, error) {
	c := corpus{dir: dir}
	var list strings.Builder
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".java" || entry.IsDir() {
			return err
		}
		if entry.Name() != "module-info.java" {
			list.WriteString(`"` + filepath.ToSlash(path) + "\"\n")
		}
		text, err := os.ReadFile(path)
		c.lines += bytes.Count(text, []byte{'\n'})
		return err
	})
	if err != nil {
		return c, err
	}
	if list.Len() == 0 {
		return c, fmt.Errorf("%s has no Java sources", dir)
	}
	file, err := os.CreateTemp(scratch, "sources")
	if err != nil {
		return c, err
	}
	defer file.Close()
	c.list = file.Name()
	_, err = file.WriteString(list.String())
	return c, err
}

func unzip(archive, dir string) error {
	files, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer files.Close()
	return os.CopyFS(dir, files)
}

const smallFile = `import java.util.List;
import java.util.stream.Collectors;

public class Words {
    public static void main(String[] args) {
        var byLength = List.of(args).stream().collect(Collectors.groupingBy(String::length));
        byLength.forEach((length, words) -> System.out.println(length + ": " + words));
    }
}
`

// place returns the first place in a file that has the given text, as FILE:LINE:COLUMN.
func place(dir, file, text string) (string, error) {
	source, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		return "", err
	}
	before, _, found := strings.Cut(string(source), text)
	if !found {
		return "", fmt.Errorf("%s does not have %q", file, text)
	}
	column := len([]rune(before[strings.LastIndexByte(before, '\n')+1:])) + 1
	return fmt.Sprintf("%s:%d:%d", file, strings.Count(before, "\n")+1, column), nil
}
