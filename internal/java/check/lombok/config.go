package lombok

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/source"
)

// config is the effect of the lombok.config files at and above a folder. Its keys are in lower case, without
// "lombok.". A key that is no list has one value.
type config map[string][]string

func (c config) text(key, otherwise string) string {
	if values := c[key]; len(values) > 0 {
		return values[len(values)-1]
	}
	return otherwise
}

func (c config) flag(key string, otherwise bool) bool {
	if value := c.text(key, ""); value != "" {
		return strings.EqualFold(value, "true")
	}
	return otherwise
}

func (c config) hasFieldDefaults() bool {
	return c.flag("fielddefaults.defaultprivate", false) || c.flag("fielddefaults.defaultfinal", false)
}

// configs reads each folder's config once.
type configs struct{ byDir sync.Map }

func (all *configs) of(dir string) config {
	if known, ok := all.byDir.Load(dir); ok {
		return known.(config)
	}
	lines := readConfig(filepath.Join(dir, "lombok.config"), map[string]bool{})
	var c config
	if above := filepath.Dir(dir); above != dir && !(config{}).with(lines).flag("config.stopbubbling", false) {
		c = all.of(above)
	}
	c = c.with(lines)
	all.byDir.Store(dir, c)
	return c
}

// readConfig returns the lines of a file, after those of the files that it imports.
func readConfig(path string, seen map[string]bool) []string {
	const maxImports = 100
	if seen[path] || len(seen) > maxImports {
		return nil
	}
	seen[path] = true
	file, err := source.Read(path, nil)
	if err != nil {
		return nil
	}
	var lines []string
	for line := range strings.FieldsFuncSeq(file.Text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.TrimSpace(line)
		if imported, ok := strings.CutPrefix(line, "import "); ok {
			if imported = strings.TrimSpace(imported); !filepath.IsAbs(imported) {
				imported = filepath.Join(filepath.Dir(path), imported)
			}
			lines = append(lines, readConfig(imported, seen)...)
		} else if !strings.HasPrefix(line, "#") {
			lines = append(lines, line)
		}
	}
	return lines
}

// with returns c as some lines change it.
func (c config) with(lines []string) config {
	if len(lines) == 0 {
		return c
	}
	changed := config{}
	maps.Copy(changed, c)
	keyOf := func(text string) string {
		return strings.TrimPrefix(strings.ToLower(strings.Trim(text, " \t+-")), "lombok.")
	}
	for _, line := range lines {
		left, value, assigns := strings.Cut(line, "=")
		key, value := keyOf(left), strings.TrimSpace(value)
		others := slices.DeleteFunc(slices.Clone(changed[key]), func(v string) bool { return v == value })
		switch cleared, clears := strings.CutPrefix(line, "clear "); {
		case clears:
			delete(changed, keyOf(cleared))
		case strings.HasSuffix(left, "+"):
			changed[key] = append(others, value)
		case strings.HasSuffix(left, "-"):
			changed[key] = others
		case assigns:
			changed[key] = []string{value}
		}
	}
	return changed
}
