// Package maven reads Maven builds and repositories as Maven 3 does offline, without running any plugin.
package maven

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/source"
)

// element is an XML element. Plugins' settings have no schema and messages need lines, so a POM is kept as a
// tree. The nil element is empty.
type element struct {
	name, text string
	path       string
	line       int
	children   []*element
	// combineSelf and combineChildren are the attributes that tell how a plugin's setting meets an inherited one.
	combineSelf, combineChildren string
	// hasModuleFile tells of a root that a comment says that Gradle's metadata was published too.
	hasModuleFile bool
}

// get follows a path of names down, taking the first child of each.
func (e *element) get(path ...string) *element {
	if e == nil || len(path) == 0 {
		return e
	}
	for _, c := range e.children {
		if c.name == path[0] {
			return c.get(path[1:]...)
		}
	}
	return nil
}

func (e *element) value(path ...string) string {
	if e = e.get(path...); e != nil {
		return e.text
	}
	return ""
}

func (e *element) list(path ...string) []*element {
	if e = e.get(path...); e != nil {
		return e.children
	}
	return nil
}

func (e *element) broken(message string) plan.Problem {
	return plan.Problem{Path: e.path, Line: e.line, Message: message, Broken: true}
}

func (e *element) gap(affects plan.Aspect, reason string) plan.Gap {
	return plan.Gap{Affects: affects, Reason: reason, Path: e.path, Line: e.line}
}

// over merges a plugin's setting with an inherited one, as the POM Reference describes. Either may be nil.
func (e *element) over(inherited *element) *element {
	if e == nil || inherited == nil || e.combineSelf == "override" {
		return cmp.Or(e, inherited)
	}
	merged := *e
	merged.combineChildren = cmp.Or(e.combineChildren, inherited.combineChildren)
	if e.text == "" && e.children == nil && inherited.text != "" {
		merged.text, merged.path, merged.line = inherited.text, inherited.path, inherited.line
	}
	if merged.combineChildren == "append" {
		merged.children = slices.Concat(inherited.children, e.children)
		return &merged
	}
	// Children of one name are paired in order. Those that have no namesake here are added.
	merged.children = slices.Clone(e.children)
	unpaired := map[string][]int{}
	for i, c := range e.children {
		unpaired[c.name] = append(unpaired[c.name], i)
	}
	for _, c := range inherited.children {
		if own, named := unpaired[c.name]; !named {
			merged.children = append(merged.children, c)
		} else if len(own) > 0 {
			merged.children[own[0]], unpaired[c.name] = e.children[own[0]].over(c), own[1:]
		}
	}
	merged.children = slices.DeleteFunc(merged.children, func(c *element) bool { return c.combineSelf == "remove" })
	return &merged
}

// readXML returns the root element of a file, or nil and why not.
func readXML(path string) (*element, plan.Problem) {
	file, err := source.Read(path, nil)
	if err != nil {
		return nil, plan.Problem{Path: path, Message: strings.TrimPrefix(err.Error(), path+": "), Broken: true}
	}
	root, declared, problem := parseXML(path, file.Text)
	if encoding, _ := source.EncodingNamed(declared); file.Lossy && encoding != nil {
		if file, err = source.Read(path, encoding); err == nil {
			root, _, problem = parseXML(path, file.Text)
		}
	}
	return root, problem
}

// parseXML parses text that is already decoded. It also returns the encoding that the text declares.
func parseXML(path, text string) (root *element, declared string, problem plan.Problem) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		declared = label
		return input, nil
	}
	var open []*element
	var content []byte
	for {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		if syntaxErr, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err, line = errors.New(syntaxErr.Msg), syntaxErr.Line
		} else if errors.Is(err, io.EOF) {
			err = errors.New("there is no element")
		} else if len(open) > source.MaxNesting {
			err = errors.New("elements nest too deeply")
		}
		if err != nil {
			return nil, declared, plan.Problem{Path: path, Line: line, Message: "not valid XML: " + err.Error(), Broken: true}
		}
		switch token := token.(type) {
		case xml.StartElement:
			e := &element{name: token.Name.Local, path: path, line: line}
			for _, attribute := range token.Attr {
				switch attribute.Name.Local {
				case "combine.self":
					e.combineSelf = attribute.Value
				case "combine.children":
					e.combineChildren = attribute.Value
				}
			}
			if len(open) > 0 {
				open[len(open)-1].children = append(open[len(open)-1].children, e)
			}
			open, content = append(open, e), content[:0]
		case xml.Comment:
			if len(open) > 0 && strings.Contains(string(token), "do_not_remove: published-with-gradle-metadata") {
				open[0].hasModuleFile = true
			}
		case xml.CharData:
			content = append(content, token...)
		case xml.EndElement:
			e := open[len(open)-1]
			if e.children == nil {
				e.text = strings.TrimSpace(string(content))
			}
			if open = open[:len(open)-1]; len(open) == 0 {
				return e, declared, plan.Problem{}
			}
		}
	}
}
