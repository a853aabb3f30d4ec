package scip

import (
	"strconv"

	"github.com/scip-code/scip/bindings/go/scip"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A namer gives the symbols that one document mentions their SCIP names.
type namer struct {
	catalog sema.Catalog
	// path is the document's.
	path string
	// globals has "" for a symbol that other files cannot name.
	globals map[sema.Symbol]string
	// prefixes has what comes before the descriptors in the names of an artifact.
	prefixes map[sema.Artifact]string
	locals   map[localKey]string
}

// A localKey tells a file's declarations apart. One name can declare several, as a record component does.
type localKey struct {
	at   source.Pos
	kind sema.Kind
	name string
}

func newNamer(catalog sema.Catalog, path string) *namer {
	return &namer{catalog: catalog, path: path, globals: map[sema.Symbol]string{}, prefixes: map[sema.Artifact]string{}, locals: map[localKey]string{}}
}

// name returns a symbol's global name, or else numbers it as a local.
func (n *namer) name(s sema.Symbol) string {
	if global := n.global(s); global != "" {
		return global
	}
	key := localKey{at: s.Declaration().Start, kind: s.Kind(), name: s.Name()}
	local, ok := n.locals[key]
	if !ok {
		local = "local " + strconv.Itoa(len(n.locals))
		n.locals[key] = local
	}
	return local
}

func (n *namer) global(s sema.Symbol) string {
	name, ok := n.globals[s]
	if !ok {
		name = n.compose(s)
		n.globals[s] = name
	}
	return name
}

func (n *namer) compose(s sema.Symbol) string {
	descriptor, artifact, ok := n.describe(s)
	if !ok {
		return ""
	}
	owner := s.Owner()
	if owner != nil && n.global(owner) == "" {
		return ""
	}
	if owner != nil && artifact == (sema.Artifact{}) {
		return n.global(owner) + descriptor
	}
	for ; owner != nil; owner = owner.Owner() {
		outer, _, _ := n.describe(owner)
		descriptor = outer + descriptor
	}
	return n.prefix(artifact) + descriptor
}

// describe returns the last part of a global name, and the artifact if the symbol does not leave that to its owner.
func (n *namer) describe(s sema.Symbol) (string, sema.Artifact, bool) {
	export, ok := n.catalog.Export(s)
	if !ok || export.Name == "" {
		return "", sema.Artifact{}, false
	}
	descriptor := &scip.Descriptor{Name: validText(export.Name), Suffix: suffixOf(s.Kind())}
	if export.Overload > 0 {
		descriptor.Disambiguator = "+" + strconv.Itoa(export.Overload)
	}
	return scip.VerboseSymbolFormatter.FormatDescriptors([]*scip.Descriptor{descriptor}), export.Artifact, true
}

func (n *namer) prefix(artifact sema.Artifact) string {
	prefix, ok := n.prefixes[artifact]
	if !ok {
		// Without descriptors, the formatter gives all that comes before them, up to the space.
		scheme, manager := n.catalog.Namespace()
		prefix = scip.VerboseSymbolFormatter.FormatSymbol(&scip.Symbol{
			Scheme:  scheme,
			Package: &scip.Package{Manager: manager, Name: artifact.Name, Version: artifact.Version},
		})
		n.prefixes[artifact] = prefix
	}
	return prefix
}

func suffixOf(kind sema.Kind) scip.Descriptor_Suffix {
	switch kind.Group() {
	case "module":
		return scip.Descriptor_Meta
	case "package":
		return scip.Descriptor_Namespace
	case "type":
		return scip.Descriptor_Type
	case "typeparam":
		return scip.Descriptor_TypeParameter
	case "method", "constructor":
		return scip.Descriptor_Method
	}
	return scip.Descriptor_Term
}

var kinds = map[sema.Kind]scip.SymbolInformation_Kind{
	sema.Module:          scip.SymbolInformation_Module,
	sema.Package:         scip.SymbolInformation_Package,
	sema.Class:           scip.SymbolInformation_Class,
	sema.Interface:       scip.SymbolInformation_Interface,
	sema.Enum:            scip.SymbolInformation_Enum,
	sema.Record:          scip.SymbolInformation_Class,
	sema.Annotation:      scip.SymbolInformation_Interface,
	sema.Type:            scip.SymbolInformation_Type,
	sema.TypeParam:       scip.SymbolInformation_TypeParameter,
	sema.Field:           scip.SymbolInformation_Field,
	sema.EnumConstant:    scip.SymbolInformation_EnumMember,
	sema.RecordComponent: scip.SymbolInformation_Field,
	sema.Method:          scip.SymbolInformation_Method,
	sema.Constructor:     scip.SymbolInformation_Constructor,
	sema.Function:        scip.SymbolInformation_Function,
	sema.Variable:        scip.SymbolInformation_Variable,
	sema.Parameter:       scip.SymbolInformation_Parameter,
}

func kindOf(s sema.Symbol) scip.SymbolInformation_Kind {
	switch kind, traits := s.Kind(), s.Traits(); {
	case kind == sema.Field && traits&sema.Static != 0:
		return scip.SymbolInformation_StaticField
	case kind == sema.Method && traits&sema.Static != 0:
		return scip.SymbolInformation_StaticMethod
	case kind == sema.Method && traits&sema.Abstract != 0:
		return scip.SymbolInformation_AbstractMethod
	default:
		return kinds[kind]
	}
}
