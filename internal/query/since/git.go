package since

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/format/index"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"

	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/source"
)

// A checkout is read in this process: the git program would run the hooks and filters that it configures.
type checkout struct {
	top     string
	storage *filesystem.Storage
}

// history is how the files on disk differ from those of a revision.
type history struct {
	// tracked has every file of the revision. old has the contents of those that differ or are gone.
	tracked map[string]bool
	old     map[string][]byte
}

// topOf returns the top folder of the checkout around a path.
func topOf(path string) (string, error) {
	for dir := path; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", fmt.Errorf("%s is not in a Git repository, so it has no revisions", path)
		}
	}
}

// openCheckout does not use git.Open, which refuses the harmless extensions that sparse and partial clones have.
func openCheckout(top string) (*checkout, error) {
	own, common := project.GitFolders(top)
	files := dotgit.NewRepositoryFilesystem(osfs.New(own), osfs.New(common))
	options := filesystem.Options{KeepDescriptors: true, AlternatesFS: osfs.New(filepath.VolumeName(top) + string(filepath.Separator))}
	c := &checkout{top: top, storage: filesystem.NewStorageWithOptions(files, cache.NewObjectLRUDefault(), options)}
	config, err := c.storage.Config()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", common, err)
	}
	for name, usual := range map[string]string{"objectFormat": "sha1", "refStorage": "files"} {
		if value := config.Raw.Section("extensions").Option(name); value != "" && value != usual {
			return nil, fmt.Errorf("%s: a repository with %s = %s cannot be read", common, name, value)
		}
	}
	return c, nil
}

// compare adds the wanted files of a revision to a history.
func (h *history) compare(ctx context.Context, top, revision string, wanted func(path string) bool) error {
	c, err := openCheckout(top)
	if err != nil {
		return err
	}
	defer c.storage.Close()
	commit, err := c.resolve(revision)
	if err != nil {
		return err
	}
	staged := c.readIndex()
	return c.walk(ctx, commit.TreeHash, "", func(name string, entry object.TreeEntry) error {
		path := filepath.Join(top, filepath.FromSlash(name))
		if entry.Mode == filemode.Submodule {
			if inner, _ := topOf(path); inner != path {
				return nil // not checked out
			}
			return h.compare(ctx, path, entry.Hash.String(), wanted)
		}
		if !wanted(path) {
			return nil
		}
		if h.tracked[path] = true; entry.Mode == filemode.Symlink || staged.vouchesFor(path, name, entry.Hash) {
			return nil
		}
		return h.compareFile(c, path, entry.Hash)
	})
}

func (c *checkout) walk(ctx context.Context, hash plumbing.Hash, dir string, visit func(string, object.TreeEntry) error) error {
	tree, err := object.GetTree(c.storage, hash)
	if err != nil {
		return fmt.Errorf("%s: cannot read the folder of that revision: %w", filepath.Join(c.top, dir), err)
	}
	for _, entry := range tree.Entries {
		switch name := path.Join(dir, entry.Name); {
		case ctx.Err() != nil:
			return ctx.Err()
		case !filepath.IsLocal(name) || len(name) <= len(dir):
		case entry.Mode == filemode.Dir:
			err = c.walk(ctx, entry.Hash, name, visit)
		default:
			err = visit(name, entry)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (h *history) compareFile(c *checkout, path string, hash plumbing.Hash) error {
	var now []byte
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() && info.Size() <= source.MaxSize {
		now, err = os.ReadFile(path)
	}
	exists := err == nil
	if exists && plumbing.ComputeHash(plumbing.BlobObject, now) == hash {
		return nil
	}
	old, err := c.read(hash)
	if err != nil {
		return fmt.Errorf("%s: cannot read the file of that revision: %w", path, err)
	}
	// Git may convert line ends as it checks a file out.
	if bytes.Contains(now, []byte("\r\n")) && !bytes.Contains(old, []byte("\r")) {
		old = bytes.ReplaceAll(old, []byte("\n"), []byte("\r\n"))
	}
	if !exists || !bytes.Equal(old, now) {
		h.old[path] = old
	}
	return nil
}

func (c *checkout) read(hash plumbing.Hash) ([]byte, error) {
	blob, err := object.GetBlob(c.storage, hash)
	if err != nil {
		return nil, err
	}
	reader, err := blob.Reader()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return io.ReadAll(io.LimitReader(reader, source.MaxSize))
}

// stagingArea is Git's index, which tells most files to be unchanged without their being read.
type stagingArea struct {
	entries map[string]*index.Entry
	file    fs.FileInfo
}

// readIndex returns an empty index for one that cannot be read, which only costs time.
func (c *checkout) readIndex() stagingArea {
	info, statErr := c.storage.Filesystem().Stat("index")
	read, err := c.storage.Index()
	if err != nil || statErr != nil {
		return stagingArea{}
	}
	entries := make(map[string]*index.Entry, len(read.Entries))
	for _, entry := range read.Entries {
		entries[entry.Name] = entry
	}
	return stagingArea{entries, info}
}

func (s stagingArea) vouchesFor(path, name string, hash plumbing.Hash) bool {
	entry := s.entries[name]
	if entry == nil {
		return false
	}
	info, err := os.Lstat(path)
	if err != nil {
		return entry.SkipWorktree // A sparse checkout leaves it out.
	}
	// A file written in the same tick as the index may have changed again since.
	return entry.Hash == hash && info.Size() == int64(entry.Size) && info.ModTime().Equal(entry.ModifiedAt) && info.ModTime().Before(s.file.ModTime())
}
