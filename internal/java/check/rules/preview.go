package rules

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// previewAPI reports a use of a preview API (JLS 1.5.1).
func (c *checker) previewAPI(at syntax.Node, s types.Symbol) {
	if s.Base().File == nil && !c.File.Preview && !c.takesPartInPreviews() {
		c.Errorf(at, "is.preview", "%s is a preview API: use --enable-preview", s.Base().Name)
	}
}

// takesPartInPreviews reports whether this is a module of the JDK to which java.base exports the mark of previews.
func (c *checker) takesPartInPreviews() bool {
	u := c.Universe
	mark := u.TopLevel("jdk.internal.javac.PreviewFeature")
	return mark != nil && (mark.File != nil || u.Modules != nil && u.Modules.Hidden(mark) == "")
}
