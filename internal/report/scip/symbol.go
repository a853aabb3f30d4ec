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
	path    string
	globals map[sema.Symbol]globalName
	locals  map[localKey]string
}

// A globalName is zero for a symbol that other files cannot name.
type globalName struct {
	artifact          sema.Artifact
	descriptors, text string
}

// A localKey tells a file's declarations apart. One name can declare several, as a record component does.
type localKey struct {
	at   source.Pos
	kind sema.Kind
	name string
}

func newNamer(catalog sema.Catalog, path string) *namer {
	return &namer{catalog: catalog, path: path, globals: map[sema.Symbol]globalName{}, locals: map[localKey]string{}}
}

// name returns a symbol's global name, or else numbers it as a local.
func (n *namer) name(s sema.Symbol) string {
	if global := n.global(s).text; global != "" {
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

func (n *namer) global(s sema.Symbol) globalName {
	name, ok := n.globals[s]
	if !ok {
		name = n.compose(s)
		n.globals[s] = name
	}
	return name
}

func (n *namer) compose(s sema.Symbol) (name globalName) {
	export, ok := n.catalog.Export(s)
	if !ok || export.Name == "" {
		return globalName{}
	}
	if owner := s.Owner(); owner != nil {
		if name = n.global(owner); name.text == "" {
			return globalName{}
		}
	}
	if export.Artifact != (sema.Artifact{}) {
		name.artifact = export.Artifact
	}
	descriptor := &scip.Descriptor{Name: validText(export.Name), Suffix: suffixOf(s.Kind())}
	if export.Overload > 0 {
		descriptor.Disambiguator = "+" + strconv.Itoa(export.Overload)
	}
	name.descriptors += scip.VerboseSymbolFormatter.FormatDescriptors([]*scip.Descriptor{descriptor})

	// Without descriptors, the formatter gives all that comes before them, up to the space.
	scheme, manager := n.catalog.Namespace()
	name.text = scip.VerboseSymbolFormatter.FormatSymbol(&scip.Symbol{
		Scheme:  scheme,
		Package: &scip.Package{Manager: manager, Name: name.artifact.Name, Version: name.artifact.Version},
	}) + name.descriptors
	return name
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
