package lombok

import (
	"strings"

	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// applyFieldDefaults handles @FieldDefaults, the like part of @Value, and the config's defaults.
func (c *class) applyFieldDefaults() {
	defaults, value := c.annotation("FieldDefaults"), c.annotation("Value") != nil
	var level types.Flags
	if value || c.config.flag("fielddefaults.defaultprivate", false) {
		level = types.Private
	}
	level, _ = defaults.access("level", level)
	final := defaults.flag("makeFinal", value || c.config.flag("fielddefaults.defaultfinal", false))
	if level == 0 && !final || c.Is(types.Interface|types.Record) {
		return
	}
	for _, f := range c.fields() {
		if !f.Is(types.Access) && on(&f.Entity, "PackagePrivate") == nil {
			f.Flags |= level
		}
		if final && on(&f.Entity, "NonFinal") == nil {
			f.Flags |= types.Final
		}
	}
}

func (c *class) applyUtilityClass() {
	utility := c.annotation("UtilityClass")
	if utility == nil {
		return
	}
	for _, f := range c.members.Fields {
		f.Flags |= types.Static
	}
	for _, m := range c.members.Methods {
		if !m.IsConstructor() {
			m.Flags |= types.Static
		}
	}
	c.constructor(utility, types.Private, "", nil)
}

// style returns the accessors of a field. Each element comes from the nearest @Accessors that gives it.
func (c *class) style(field *types.Var) accessors {
	nearest := []*annotation{on(&field.Entity, "Accessors")}
	for at := c.Class; at != nil; at = at.Outer {
		nearest = append(nearest, (&class{Class: at, decl: at.Decl()}).annotation("Accessors"))
	}
	giving := func(element string) *annotation {
		for _, a := range nearest {
			if a.values(element) != nil {
				return a
			}
		}
		return nil
	}
	style := accessors{
		fluent:   giving("fluent").flag("fluent", c.config.flag("accessors.fluent", false)),
		final:    giving("makeFinal").flag("makeFinal", c.config.flag("accessors.makefinal", false)),
		prefixes: c.config["accessors.prefix"],
		noIs:     c.config.flag("getter.noisprefix", false),
		beanSpec: strings.EqualFold(c.config.text("accessors.capitalization", ""), "beanspec"),
	}
	style.chain = giving("chain").flag("chain", c.config.flag("accessors.chain", style.fluent))
	if a := giving("prefix"); a != nil {
		style.prefixes = a.texts("prefix")
	}
	return style
}

// addAccessors adds getters, setters and withers.
func (c *class) addAccessors() {
	for _, kind := range []struct {
		verb         string
		own, implied []string
	}{
		{"get", []string{"Getter"}, []string{"Data", "Value"}},
		{"set", []string{"Setter"}, []string{"Data"}},
		{"with", []string{"With", "Wither"}, nil},
		{"by", []string{"WithBy"}, nil},
	} {
		onClass, implied := c.annotation(kind.own...), c.annotation(kind.implied...) != nil
		for _, f := range c.members.Fields {
			a := on(&f.Entity, kind.own...)
			if a == nil {
				if a = onClass; a == nil && !implied || !isOrdinary(f) ||
					f.Is(types.Final) && kind.verb != "get" && (kind.verb == "set" || initialized(f)) {
					continue
				}
			}
			if access, wanted := a.access("value", types.Public); wanted {
				c.addAccessor(f, kind.verb, access)
			}
		}
	}
	for _, f := range c.fields() {
		if MovesInitializer(f) {
			f.SetConstant(constant.Value{})
		}
	}
}

func (c *class) addAccessor(f *types.Var, verb string, flags types.Flags) {
	style := c.style(f)
	result, parameters := types.Type(c.Type()), []parameter{{f.Name, f.Type}}
	spellings := style.spellings(strings.Replace(verb, "by", "with", 1), f.Name.String(), f.Type == types.Boolean)
	switch verb {
	case "get":
		result, parameters = f.Type, nil
	case "set":
		if !style.chain || f.Is(types.Static) {
			result = types.Void
		}
	case "by":
		parameters = []parameter{{names.Of("transformer"), c.operatorOn(f.Type)}}
		for i := range spellings {
			spellings[i] += "By"
		}
	}
	if copies := verb == "with" || verb == "by"; copies && c.Is(types.Abstract) {
		flags |= types.Abstract
	} else if style.final {
		flags |= types.Final
	}
	if len(spellings) > 0 && !c.has(len(parameters), spellings...) {
		c.method(f.Entity, flags|f.Flags&types.Static, result, spellings[0], parameters...)
	}
}

// operatorOn returns the type of the function that @WithBy takes.
func (c *class) operatorOn(t types.Type) types.Type {
	const functions = "java.util.function."
	switch u := c.Universe(); t {
	case types.Boolean:
		return classType(u, functions+"UnaryOperator", u.Box(t))
	case types.Long:
		return classType(u, functions+"LongUnaryOperator")
	case types.Float, types.Double:
		return classType(u, functions+"DoubleUnaryOperator")
	case types.Byte, types.Short, types.Char, types.Int:
		return classType(u, functions+"IntUnaryOperator")
	default:
		return classType(u, functions+"Function", &types.Wildcard{Bound: t, Super: true}, &types.Wildcard{Bound: t})
	}
}

// addObjectMethods adds equals, hashCode and toString.
func (c *class) addObjectMethods() {
	u := c.Universe()
	if a := c.annotation("EqualsAndHashCode", "Data", "Value"); a != nil && !c.has(1, "equals") && !c.has(0, "hashCode") {
		c.method(a.origin(), types.Public, types.Boolean, "equals", parameter{names.Of("o"), u.Object()})
		if (!c.Is(types.Final) || c.decl.Extends != nil) && !c.has(1, "canEqual") {
			c.method(a.origin(), types.Protected, types.Boolean, "canEqual", parameter{names.Of("other"), u.Object()})
		}
		c.method(a.origin(), types.Public, types.Int, "hashCode")
	}
	if a := c.annotation("ToString", "Data", "Value"); a != nil {
		c.addToString(a)
	}
}

func (c *class) addToString(a *annotation) {
	if !c.has(0, "toString") {
		c.method(a.origin(), types.Public, c.Universe().Type(types.StringClass), "toString")
	}
}

var loggers = map[string]string{
	"CommonsLog": "org.apache.commons.logging.Log",
	"Flogger":    "com.google.common.flogger.FluentLogger",
	"JBossLog":   "org.jboss.logging.Logger",
	"Log":        "java.util.logging.Logger",
	"Log4j":      "org.apache.log4j.Logger",
	"Log4j2":     "org.apache.logging.log4j.Logger",
	"Slf4j":      "org.slf4j.Logger",
	"XSlf4j":     "org.slf4j.ext.XLogger",
}

func (c *class) addLogger() {
	for _, written := range c.decl.Annotations {
		name := meaning(c.File, written.Type)
		var t types.Type
		if name == "CustomLog" {
			t = c.customLogger()
		} else if loggers[name] != "" {
			t = classType(c.Universe(), loggers[name])
		} else {
			continue
		}
		a := &annotation{written, c.File}
		flags, _ := a.access("access", types.Private)
		if c.config.flag("log.fieldisstatic", true) {
			flags |= types.Static
		}
		c.field(a.origin(), flags|types.Final, t, c.config.text("log.fieldname", "log"))
	}
}

// customLogger reads "Type Factory.method(...)" or, where the two types are one, "Factory.method(...)".
func (c *class) customLogger() types.Type {
	declaration, _, _ := strings.Cut(c.config.text("log.custom.declaration", ""), "(")
	name, _, typed := strings.Cut(declaration, " ")
	dot := strings.LastIndexByte(name, '.')
	if !typed {
		name = name[:max(dot, 0)]
		dot = strings.LastIndexByte(name, '.')
	}
	if dot > 0 && c.Universe().TopLevel(name[:dot]) != nil {
		name = name[:dot] + "$" + name[dot+1:]
	}
	return classType(c.Universe(), name)
}

// fieldNamesClass returns the name of the class that @FieldNameConstants makes.
func (c *class) fieldNamesClass(a *annotation) string {
	return a.text("innerTypeName", c.config.text("fieldnameconstants.innertypename", "Fields"))
}

// addFieldNames gives c a constant for each field of owner.
func (c *class) addFieldNames(owner *class, a *annotation) {
	for _, f := range owner.fields() {
		if on(&f.Entity, "FieldNameConstants$Exclude") != nil || a.flag("onlyExplicitlyIncluded", false) && on(&f.Entity, "FieldNameConstants$Include") == nil {
			continue
		}
		name, flags := f.Name.String(), types.Public|types.Static|types.Final
		if c.config.flag("fieldnameconstants.uppercase", false) {
			name = constantCase(name)
		}
		if c.Is(types.Enum) {
			c.field(f.Entity, flags|types.Enum, c.Raw(), name)
		} else {
			c.field(f.Entity, flags, c.Universe().Type(types.StringClass), name).SetConstant(constant.OfString(f.Name.String()))
		}
	}
}
