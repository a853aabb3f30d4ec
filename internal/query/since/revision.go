package since

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/plumbing/storer"
)

// resolve reads the common forms of gitrevisions(7). The library's own reader comes with its network code, which every
// command would pay for as it starts. It also takes "REV...", as git diff does, for the commit at which HEAD branched off.
func (c *checkout) resolve(revision string) (*object.Commit, error) {
	if branch, ok := strings.CutSuffix(revision, "..."); ok {
		return c.mergeBase(branch)
	}
	plain := strings.NewReplacer("^{}", "^0", "^{commit}", "^0").Replace(revision)
	if strings.Contains(plain, "@{") || strings.Contains(plain, "^{") || strings.Contains(plain, ":") {
		return nil, fmt.Errorf("revision %s: name a branch, a tag or a commit, with ~ or ^ if need be", revision)
	}
	name, steps := cutStep(plain)
	commit := c.named(name)
	for commit != nil && steps != "" {
		count, rest := cutStep(steps[1:])
		commit, steps = ancestor(commit, steps[0], count), rest
	}
	if commit == nil {
		return nil, fmt.Errorf("the repository at %s has no revision %s", c.top, revision)
	}
	return commit, nil
}

// cutStep splits a text before its first ~ or ^.
func cutStep(text string) (before, rest string) {
	if i := strings.IndexAny(text, "~^"); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// ancestor takes one step, "~N" or "^N", or returns nil.
func ancestor(commit *object.Commit, step byte, count string) *object.Commit {
	n, err := strconv.ParseUint(count, 10, 31)
	if count == "" {
		n, err = 1, nil
	}
	if step == '^' && n > 0 && err == nil {
		commit, err = commit.Parent(int(n) - 1)
	}
	for ; step == '~' && n > 0 && err == nil; n-- {
		commit, err = commit.Parent(0)
	}
	if err != nil {
		return nil
	}
	return commit
}

// named returns the commit that a hash or a reference leads to, or nil. A reference comes before a shortened hash.
func (c *checkout) named(name string) *object.Commit {
	if plumbing.IsHash(name) {
		return c.peeled(plumbing.NewHash(name))
	}
	if name == "@" {
		name = "HEAD"
	}
	if strings.Contains(name, "..") {
		return nil
	}
	for _, rule := range plumbing.RefRevParseRules {
		if ref, err := storer.ResolveReference(c.storage, plumbing.ReferenceName(fmt.Sprintf(rule, name))); err == nil {
			if commit := c.peeled(ref.Hash()); commit != nil {
				return commit
			}
		}
	}
	return c.startingWith(strings.ToLower(name))
}

// startingWith returns the only commit that a shortened hash can mean, or nil.
func (c *checkout) startingWith(digits string) (only *object.Commit) {
	const fewest = 4 // as in Git
	prefix, err := hex.DecodeString(digits[:len(digits)&^1])
	if err != nil || len(digits) < fewest {
		return nil
	}
	hashes, _ := c.storage.HashesWithPrefix(prefix)
	for _, hash := range hashes {
		if !strings.HasPrefix(hash.String(), digits) {
			continue
		}
		if commit := c.peeled(hash); commit != nil {
			if only != nil && only.Hash != commit.Hash {
				return nil
			}
			only = commit
		}
	}
	return only
}

// peeled follows annotated tags to a commit, or returns nil.
func (c *checkout) peeled(hash plumbing.Hash) *object.Commit {
	for seen := map[plumbing.Hash]bool{}; !seen[hash]; {
		seen[hash] = true
		found, _ := object.GetObject(c.storage, hash)
		switch found := found.(type) {
		case *object.Commit:
			return found
		case *object.Tag:
			hash = found.Target
		}
	}
	return nil
}

func (c *checkout) mergeBase(branch string) (*object.Commit, error) {
	head, headErr := c.resolve("HEAD")
	other, err := c.resolve(branch)
	if err = errors.Join(headErr, err); err != nil {
		return nil, err
	}
	bases, err := head.MergeBase(other)
	if err != nil || len(bases) == 0 {
		return nil, fmt.Errorf("HEAD and %s have no common commit here; a shallow clone needs more history", branch)
	}
	return bases[0], nil
}
