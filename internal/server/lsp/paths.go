package lsp

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/uri"

	"github.com/ambit/ambit"
)

// pathOf returns "" for what is not a file.
func pathOf(u uri.URI) string {
	if !u.IsFile() {
		return ""
	}
	// RFC 8089: "localhost" means the same as no host.
	if strings.EqualFold(u.Authority(), "localhost") {
		parts := u.Components()
		parts.Authority = ""
		u, _ = uri.From(parts) // The other parts were valid.
	}
	return filepath.Clean(u.FsPath())
}

// fileOf returns the workspace's path for a file. Through symbolic links, the client's may be another.
func (s *session) fileOf(u uri.URI) string {
	path := pathOf(u)
	if known, ok := s.spellings.Load(path); ok {
		return known.(string)
	}
	s.mu.Lock()
	folders := s.next.folders
	s.mu.Unlock()
	real := realPath(path)
	if path == "" || s.server.isLibrary(path) || real == path && holdsAny(folders, path) {
		return path
	}
	if w := s.snapshot().workspace; w != nil {
		if _, listed := slices.BinarySearch(w.Files(), path); listed {
			return path
		}
		for _, other := range w.Files() {
			if filepath.Base(other) == filepath.Base(real) && realPath(other) == real {
				return other
			}
		}
	}
	if holdsAny(folders, path) {
		return path
	}
	for _, folder := range folders {
		if relative, err := filepath.Rel(realPath(folder), real); err == nil && filepath.IsLocal(relative) {
			return filepath.Join(folder, relative)
		}
	}
	return path
}

// realPath resolves the symbolic links in as much of a path as exists.
func realPath(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if parent := filepath.Dir(path); parent != path && parent != "." {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return path
}

func holdsAny(folders []string, path string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return ambit.Holds(folder, path) })
}

// surroundings returns what stands in for a workspace folder where the client names none: the build that an open
// file belongs to, or else its source root. A root that holds the file directly may be any folder at all, such as the
// user's home, so only its own files count.
func (v *snapshot) surroundings(file string) (paths []string) {
	alone, err := ambit.Open(v.ctx, []string{file}, v.withOverlay([]string{file}))
	if err != nil {
		return nil
	}
	projects, err := alone.Projects(v.ctx)
	v.log(err)
	for _, project := range projects {
		if project.Build != "none" {
			paths = append(paths, project.Root)
		}
		for _, m := range project.Modules {
			for _, root := range m.Roots {
				if project.Build == "none" && root == filepath.Dir(file) {
					paths = append(paths, filesBeside(file)...)
				} else if !holdsAny(paths, root) {
					paths = append(paths, root)
				}
			}
		}
	}
	return paths
}

func filesBeside(file string) (paths []string) {
	entries, _ := os.ReadDir(filepath.Dir(file)) // What cannot be listed adds nothing.
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == filepath.Ext(file) && entry.Type().IsRegular() {
			paths = append(paths, filepath.Join(filepath.Dir(file), entry.Name()))
		}
	}
	return paths
}
