package record

import (
	"os"
	"path/filepath"
	"strings"
)

// An entry is one file that a recorder wrote: "key=value" pairs, each ended by a NUL. A key may repeat. An entry
// with a name describes a run of javac.
type entry map[string][]string

// one returns the last value of a key, or "".
func (e entry) one(key string) string {
	if values := e[key]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

type entries []entry

func (list entries) all(key string) (values []string) {
	for _, e := range list {
		values = append(values, e[key]...)
	}
	return values
}

func readEntries(dir string) (entries, error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var list entries
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil {
			return nil, err
		}
		e := entry{}
		for pair := range strings.SplitSeq(string(text), "\x00") {
			if key, value, ok := strings.Cut(pair, "="); ok {
				e[key] = append(e[key], value)
			}
		}
		list = append(list, e)
	}
	return list, nil
}
