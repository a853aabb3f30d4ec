package library

import (
	"testing"

	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/classes/loader"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

func TestOutlinesParseAndDeclareEveryMember(t *testing.T) {
	platform, err := new(classpath.Cache).Platform(nil, builtin.Newest)
	if err != nil {
		t.Fatal(err)
	}
	u := &types.Universe{Release: builtin.Newest, Loaders: []types.Loader{&loader.Loader{Platform: platform, Report: func(err error) { t.Error(err) }}}}
	count := 0
	var check func(tree *syntax.File, c *types.Class)
	check = func(tree *syntax.File, c *types.Class) {
		symbols := []types.Symbol{c}
		for _, m := range c.Members().Methods {
			symbols = append(symbols, m)
		}
		for _, f := range c.Members().Fields {
			symbols = append(symbols, f)
		}
		seen := map[int32]bool{}
		for _, s := range symbols {
			if count++; s.Base().Is(types.Private) {
				continue
			}
			if text := find(tree, s); text == nil || seen[text.Start] {
				t.Errorf("%s: %s has no declaration of its own", c.BinaryName, s.Base().Name)
			} else {
				seen[text.Start] = true
			}
		}
		for _, inner := range c.MemberClasses() {
			if !inner.Is(types.Private) {
				check(tree, inner)
			}
		}
	}
	for _, path := range []string{"java.lang", "java.lang.annotation", "java.lang.classfile", "java.util", "java.util.stream", "java.sql", "java.time", "jdk.net"} {
		for _, name := range u.Package(path).ClassNames() {
			top := u.Package(path).Class(names.Of(name))
			tree := parse(top, outline(top))
			for _, d := range tree.Errors {
				t.Errorf("%s: %s: %s", name, d.Message, tree.Source.Slice(tree.Source.LineSpan(tree.Source.Line(d.Start))))
			}
			check(tree, top)
		}
	}
	if count < 5000 {
		t.Errorf("only %d symbols were checked", count)
	}
}
