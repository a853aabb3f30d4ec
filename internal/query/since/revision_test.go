package since

import (
	"strings"
	"testing"

	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
)

func TestRevisions(t *testing.T) {
	dir, author := t.TempDir(), &object.Signature{Name: "Test"}
	repository, err := git.PlainInit(dir, false)
	must(t, err)
	tree, err := repository.Worktree()
	must(t, err)
	add := func(message string, parents ...plumbing.Hash) plumbing.Hash {
		hash, err := tree.Commit(message, &git.CommitOptions{Author: author, Parents: parents, AllowEmptyCommits: true})
		must(t, err)
		return hash
	}
	root := add("root")
	left, right := add("left", root), add("right", root)
	merge := add("merge", left, right)
	tag, err := repository.CreateTag("v1", left, &git.CreateTagOptions{Tagger: author, Message: "v1"})
	must(t, err)
	_, err = repository.CreateTag("signed", tag.Hash(), &git.CreateTagOptions{Tagger: author, Message: "again"})
	must(t, err)
	for _, name := range []string{"heads/v1", "heads/config", "heads/" + root.String()[:6], "remotes/origin/main", "remotes/origin/HEAD"} {
		must(t, repository.Storer.SetReference(plumbing.NewHashReference(plumbing.ReferenceName("refs/"+name), right)))
	}
	c, err := openCheckout(dir)
	must(t, err)
	defer c.storage.Close()

	for want, revisions := range map[string][]string{
		"merge": {"HEAD", "@", "master", "refs/heads/master", "HEAD^0", "HEAD~0", merge.String()},
		"left":  {"HEAD^", "HEAD~", "@~1", "v1", "v1^{}", "v1^{commit}", "signed", tag.Hash().String(), "v1..."},
		"right": {"HEAD^2", "heads/v1", "config", "origin", "origin/main", root.String()[:6]},
		"root":  {"HEAD~2", "HEAD^^", "HEAD^2~1", "v1^{}^", root.String()[:7], strings.ToUpper(root.String()[:8])},
	} {
		for _, revision := range revisions {
			if got, err := c.resolve(revision); err != nil || got.Message != want {
				t.Errorf("%s is %v, %v; want %s", revision, got, err, want)
			}
		}
	}
	for _, revision := range []string{
		"", "~", "none", "HEAD~3", "HEAD^3", "HEAD~x", "HEAD~-1", "HEAD~99999999999", "HEAD@{1}", "HEAD:a", "HEAD^{/root}",
		"../.git/HEAD", root.String()[:3], root.String() + "00", root.String() + "0", strings.Repeat("0", 40),
	} {
		if got, err := c.resolve(revision); err == nil {
			t.Errorf("%s is %s; want an error", revision, got.Message)
		}
	}
}
