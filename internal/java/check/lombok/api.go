package lombok

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// api lists Lombok's public types by binary name, less "lombok.". An annotation has its elements as NAME:TYPE,
// and an enum its constants.
var api = map[string]string{
	"AccessLevel":                     "PUBLIC MODULE PROTECTED PACKAGE PRIVATE NONE",
	"AllArgsConstructor":              constructorElements,
	"Builder":                         builderElements + " builderClassName:String access:AccessLevel",
	"Builder$Default":                 "",
	"Builder$ObtainVia":               "field:String method:String isStatic:boolean",
	"CheckReturnValue":                "",
	"Cleanup":                         "value:String",
	"CustomLog":                       logElements,
	"Data":                            "staticConstructor:String",
	"Delegate":                        delegateElements,
	"EqualsAndHashCode":               comparisonElements + " cacheStrategy:EqualsAndHashCode$CacheStrategy onParam:Any[]",
	"EqualsAndHashCode$CacheStrategy": "NEVER LAZY",
	"EqualsAndHashCode$Exclude":       "",
	"EqualsAndHashCode$Include":       "replaces:String rank:int",
	"Generated":                       "",
	"Getter":                          "value:AccessLevel onMethod:Any[] lazy:boolean",
	"Locked":                          "value:String",
	"Locked$Read":                     "value:String",
	"Locked$Write":                    "value:String",
	"Lombok":                          "",
	"NoArgsConstructor":               constructorElements + " force:boolean",
	"NonNull":                         "",
	"RequiredArgsConstructor":         constructorElements,
	"Setter":                          setterElements,
	"Singular":                        "value:String ignoreNullCollections:boolean",
	"SneakyThrows":                    "value:Class[]",
	"SuperBuilder":                    builderElements,
	"Synchronized":                    "value:String",
	"ToString":                        comparisonElements + " includeFieldNames:boolean",
	"ToString$Exclude":                "",
	"ToString$Include":                "rank:int name:String",
	"Value":                           "staticConstructor:String",
	"With":                            setterElements,
	"val":                             "",
	"var":                             "",

	"experimental.Accessors":                  "fluent:boolean chain:boolean makeFinal:boolean prefix:String[]",
	"experimental.Delegate":                   delegateElements,
	"experimental.ExtensionMethod":            "value:Class[] suppressBaseMethods:boolean",
	"experimental.FieldDefaults":              "level:AccessLevel makeFinal:boolean",
	"experimental.FieldNameConstants":         "level:AccessLevel asEnum:boolean innerTypeName:String onlyExplicitlyIncluded:boolean",
	"experimental.FieldNameConstants$Exclude": "",
	"experimental.FieldNameConstants$Include": "",
	"experimental.Helper":                     "",
	"experimental.NonFinal":                   "",
	"experimental.PackagePrivate":             "",
	"experimental.StandardException":          "access:AccessLevel",
	"experimental.SuperBuilder":               builderElements,
	"experimental.Tolerate":                   "",
	"experimental.UtilityClass":               "",
	"experimental.WithBy":                     "value:AccessLevel onMethod:Any[]",
	"experimental.Wither":                     setterElements,
	"experimental.var":                        "",

	"extern.apachecommons.CommonsLog": logElements,
	"extern.flogger.Flogger":          "access:AccessLevel",
	"extern.jackson.Jacksonized":      "",
	"extern.java.Log":                 logElements,
	"extern.jbosslog.JBossLog":        logElements,
	"extern.log4j.Log4j":              logElements,
	"extern.log4j.Log4j2":             logElements,
	"extern.slf4j.Slf4j":              logElements,
	"extern.slf4j.XSlf4j":             logElements,
}

const (
	constructorElements = "staticName:String onConstructor:Any[] access:AccessLevel"
	builderElements     = "builderMethodName:String buildMethodName:String toBuilder:boolean setterPrefix:String"
	comparisonElements  = "exclude:String[] of:String[] callSuper:boolean doNotUseGetters:boolean onlyExplicitlyIncluded:boolean"
	delegateElements    = "types:Class[] excludes:Class[]"
	logElements         = "topic:String access:AccessLevel"
	setterElements      = "value:AccessLevel onMethod:Any[] onParam:Any[]"
)

// API is a types.Loader of Lombok's own types. As the last loader, it stands in for a jar that is absent.
type API struct{}

// Shelf implements types.Loader.
func (API) Shelf(pkg *types.Package) types.Shelf {
	if !strings.HasPrefix(pkg.Path, "lombok") || len(apiPackages()[pkg.Path]) == 0 {
		return nil
	}
	return apiShelf{pkg}
}

type apiShelf struct{ pkg *types.Package }

func (s apiShelf) LoadClass(name names.Name) *types.Class {
	// Older releases lack this name. As a class of its own, it would be ambiguous with the one that they have.
	if s.pkg.Path == "lombok" && name.String() == "SuperBuilder" {
		return s.pkg.Universe.TopLevel("lombok.experimental.SuperBuilder")
	}
	return apiClass(s.pkg, nil, s.pkg.Qualify(name.String()), name.String())
}

func (s apiShelf) ClassNames() []string { return apiPackages()[s.pkg.Path] }

// PackageNames implements types.Loader. It lists none, so that Lombok is never suggested to code that does not use it.
func (API) PackageNames() iter.Seq[string] { return slices.Values([]string(nil)) }

var apiPackages = sync.OnceValue(func() map[string][]string {
	packages := map[string][]string{}
	for name := range api {
		if qualified := "lombok." + name; !strings.Contains(name, "$") {
			dot := strings.LastIndexByte(qualified, '.')
			packages[qualified[:dot]] = append(packages[qualified[:dot]], qualified[dot+1:])
		}
	}
	return packages
})

func apiClass(pkg *types.Package, outer *types.Class, binaryName, simpleName string) *types.Class {
	key := strings.TrimPrefix(binaryName, "lombok.")
	listed, found := api[key]
	if !found {
		return nil
	}
	u, items := pkg.Universe, strings.Fields(listed)
	made := &madeClass{}
	c := &types.Class{Entity: types.Entity{Name: names.Of(simpleName), Flags: types.Public}, Package: pkg, Outer: outer, BinaryName: binaryName, Completer: made}
	switch {
	case key == "Lombok":
		made.members = func(m *types.Members) { utilities(c, m) }
	case len(items) > 0 && !strings.Contains(listed, ":"):
		c.Flags |= types.Enum | types.Final
		made.members = func(m *types.Members) {
			for _, constant := range items {
				entity := types.Entity{Name: names.Of(constant), Flags: types.Public | types.Static | types.Final | types.Enum}
				m.Fields = append(m.Fields, newField(c, entity, c.Raw()))
			}
		}
	default:
		c.Flags |= types.Interface | types.Annotation | types.Abstract
		made.members = func(m *types.Members) {
			for _, element := range items {
				name, kind, _ := strings.Cut(element, ":")
				entity := types.Entity{Name: names.Of(name), Flags: types.Public | types.Abstract | types.HasDefault}
				m.Methods = append(m.Methods, &types.Method{Entity: entity, Owner: c, Signature: types.Signature{Result: elementType(u, kind)}})
			}
		}
	}
	if outer != nil {
		c.Flags |= types.Static
	}
	types.NewClass(c)
	for _, other := range slices.Sorted(maps.Keys(api)) {
		if inner, nested := strings.CutPrefix(other, key+"$"); nested {
			made.classes = append(made.classes, apiClass(pkg, c, binaryName+"$"+inner, inner))
		}
	}
	return c
}

func elementType(u *types.Universe, kind string) types.Type {
	if element, isArray := strings.CutSuffix(kind, "[]"); isArray {
		return types.ArrayOf(elementType(u, element))
	}
	switch kind {
	case "boolean":
		return types.Boolean
	case "int":
		return types.Int
	case "String":
		return u.Type(types.StringClass)
	case "Class":
		return u.Parameterize(types.ClassClass, types.Unbounded)
	case "Any":
		return types.Invalid
	}
	return classType(u, "lombok."+kind)
}

// utilities declares the methods of the class Lombok.
func utilities(c *types.Class, m *types.Members) {
	u := c.Universe()
	declare := func(name string) *types.Method {
		method := &types.Method{Entity: types.Entity{Name: names.Of(name), Flags: types.Public | types.Static}, Owner: c}
		m.Methods = append(m.Methods, method)
		return method
	}
	declare("sneakyThrow").Signature = types.Signature{Params: []types.Type{u.Type(types.ThrowableClass)}, Result: u.Type(types.RuntimeExceptionClass)}
	for _, name := range []string{"preventNullAnalysis", "checkNotNull"} {
		method := declare(name)
		t := &types.TypeVar{Entity: types.Entity{Name: names.Of("T")}, Owner: method}
		t.SetBounds(u.Object(), nil)
		if method.Signature = (types.Signature{TypeParams: []*types.TypeVar{t}, Params: []types.Type{t}, Result: t}); name == "checkNotNull" {
			method.Params = append(method.Params, u.Type(types.StringClass))
		}
	}
}
