package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/lazy"
)

// DeclaresOutsideJava reports whether a class of some simple name is likely to come from the module's code in another
// language, or from its schemas and grammars. Its first use reads all those files.
func (m *Module) DeclaresOutsideJava(class string) bool {
	return m.outsideJava != nil && m.outsideJava()[class]
}

// topLevelDeclaration fits the JVM's languages, Protocol Buffers, Thrift and Avro's IDL.
var topLevelDeclaration = lazy.Regexp(`(?m)^(?:@?\w+ +)*(?:class|interface|object|enum|trait|record|message|service|struct|union|exception) +([A-Z]\w*)`)

// supportClasses are those that JavaCC and JJTree write beside a parser, whatever the grammar.
var supportClasses = strings.Fields("ParseException Token TokenMgrError TokenMgrException CharStream Provider StreamProvider StringProvider Node SimpleNode")

func classesOutsideJava(m *Module) map[string]bool {
	dirs := slices.Clone(m.Roots)
	if sources := child(m.Dir, "src"); plan.IsDir(sources) {
		dirs = append(slices.DeleteFunc(dirs, func(root string) bool { return within(root, sources) }), sources)
	}
	classes := map[string]bool{}
	for _, path := range walkAll(dirs, new(plan.Problems), append(OtherExtensions(), ".proto", ".thrift", ".avdl", ".jj", ".jjt")...) {
		if strings.HasPrefix(filepath.Ext(path), ".jj") {
			for _, name := range supportClasses {
				classes[name] = true
			}
		} else if plan.IsFile(path) {
			text, _ := os.ReadFile(path) // One that cannot be read declares nothing.
			for _, match := range topLevelDeclaration().FindAllSubmatch(text, -1) {
				classes[string(match[1])] = true
			}
		}
	}
	return classes
}
