package gradle

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// callAnything handles the conversions and scoping functions that make no difference here.
func (e *evaluator) callAnything(receiver value, c *invocation) (value, bool) {
	_, isNull := receiver.(null)
	switch c.name {
	case "get", "toString", "asProvider", "toInt", "toInteger", "trim", "getOrNull", "toList", "toSet", "toTypedArray", "toFile", "toPath", "asInt",
		"getAsFile", "getAbsolutePath", "getPath", "toURI", "getMajorVersion", "toMutableList":
		return receiver, len(c.arguments) == 0 && !c.bare
	case "let", "also", "with", "run", "tap":
		if c.block == nil || c.bare {
			break
		}
		if isNull {
			return receiver, true
		}
		if receiver == nil {
			e.guess(c)
			return nil, true
		}
		var subject value
		if c.name != "let" && c.name != "also" {
			subject = receiver
		}
		if result := e.invoke(c.frame, c.block, subject, receiver); c.name != "also" && c.name != "tap" {
			return result, true
		}
		return receiver, true
	case "getOrElse", "orElse":
		if isNull {
			return c.argument(0), true
		}
		return receiver, true
	case "isPresent":
		return isPresent(receiver), true
	}
	return receiver, isNull
}

// isPresent returns true, false or nil.
func isPresent(v value) value {
	switch v.(type) {
	case null:
		return false
	case nil, ref:
		return nil
	}
	return true
}

func (e *evaluator) callString(s string, c *invocation) value {
	a := e.known(c.argument(0))
	if strings.Contains(s, unknownMark) || len(c.arguments) > 0 && a == "" {
		return nil
	}
	switch c.name {
	case "startsWith":
		return strings.HasPrefix(s, a)
	case "endsWith":
		return strings.HasSuffix(s, a)
	case "contains":
		return strings.Contains(s, a)
	case "equals":
		return s == a
	case "toBoolean":
		return strings.EqualFold(s, "true")
	case "removePrefix":
		return strings.TrimPrefix(s, a)
	case "removeSuffix":
		return strings.TrimSuffix(s, a)
	case "replace":
		if b := e.text(c.argument(1)); a != "" && strings.Count(s, a)*len(b) < maxSize {
			return strings.ReplaceAll(s, a, b)
		}
	case "dir", "file", "resolve":
		return plan.Resolve(s, a)
	case "isDirectory":
		return plan.IsDir(s)
	case "exists":
		return plan.IsDir(s) || plan.IsFile(s)
	case "getName":
		return filepath.Base(s)
	case "listFiles", "eachDir":
		folders := list{}
		for _, dir := range plan.Subfolders(s) {
			folders = append(folders, dir)
		}
		if c.name == "eachDir" {
			return e.callList(folders, c)
		}
		return folders
	}
	if c.block != nil {
		e.guess(c)
	}
	return nil
}

func (e *evaluator) callList(items list, c *invocation) value {
	switch {
	case c.name == "contains":
		return e.contains(items, c.argument(0))
	case c.block == nil && len(items) > 0 && isDependency(items[0]):
		for _, item := range items {
			if d, ok := item.(*dependency); ok {
				e.refineDependency(d, c)
			}
		}
		return items
	case c.block == nil:
		if c.isEffect {
			e.changeList(items, c)
		}
		return nil
	}
	results := list{}
	for _, item := range items {
		e.steps++
		result := e.invoke(c.frame, c.block, nil, item)
		switch c.name {
		case "findAll", "filter", "matching", "filterNot":
			if truth := truthOf(result); truth != (c.name == "filterNot") {
				if results = append(results, item); truth == nil {
					results = append(results, nil) // whoever uses the list learns that it is not certain
				}
			}
		case "collect", "map":
			results = append(results, result)
		default:
			results = nil
		}
	}
	if results == nil {
		return nil
	}
	return results
}

func isDependency(v value) bool {
	_, ok := v.(*dependency)
	return ok
}

// changeList handles a call that changes the list in a variable.
func (e *evaluator) changeList(items list, c *invocation) {
	switch {
	case c.target == nil || c.target.kind != nameNode:
		e.skipUnknown(c.frame)
	case c.name == "add" || c.name == "addAll":
		e.assign(c.frame, c.target, "+=", c.arguments)
	default:
		e.assign(c.frame, c.target, "=", append(slices.Clip(items), nil))
	}
}

func (e *evaluator) callTable(entries table, c *invocation) value {
	switch {
	case c.block != nil:
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			e.steps++
			e.invoke(c.frame, c.block, nil, key, entries[key])
		}
	case c.name == "get" || c.name == "getValue":
		return entries[e.known(c.argument(0))]
	case c.name == "values":
		all := list{}
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			all = append(all, entries[key])
		}
		return all
	case c.isEffect:
		e.skipUnknown(c.frame)
	}
	return nil
}

// callMachine handles the questions that a script asks about where it runs.
func (e *evaluator) callMachine(r ref, c *invocation) (value, bool) {
	first, owner := e.known(c.argument(0)), r.path[strings.LastIndexByte(r.path, '.')+1:]
	orNull := func(text string, found bool) value {
		if found {
			return text
		}
		if len(c.arguments) > 1 {
			return c.argument(1)
		}
		return null{}
	}
	switch {
	case owner == "JavaVersion" && c.name == "current":
		// The JDK that runs the build need not be the one at hand, so what depends on it stays in doubt.
		return nil, true
	case first == "":
	case owner == "System" && c.name == "getenv" || owner == "providers" && c.name == "environmentVariable":
		return orNull(os.LookupEnv(first)), true
	case owner == "System" && c.name == "getProperty" || owner == "providers" && c.name == "systemProperty":
		if kind, _, _ := strings.Cut(first, "."); slices.Contains([]string{"java", "os", "user", "file", "line", "path", "sun"}, kind) {
			return nil, true
		}
		text, found := r.project.property("systemProp." + first).(string)
		return orNull(text, found), true
	}
	return nil, false
}

// compare orders two whole numbers, and returns true, false or nil.
func compare(operator, a, b string) value {
	x, errA := strconv.Atoi(a)
	y, errB := strconv.Atoi(b)
	if errA != nil || errB != nil {
		return nil
	}
	return x == y && strings.HasSuffix(operator, "=") || x < y && operator[0] == '<' || x > y && operator[0] == '>'
}
