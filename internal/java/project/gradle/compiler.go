package gradle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// A compilerChange is a setting of the compile task of one source set, or of all if set is "".
type compilerChange struct {
	set   string
	apply func(*compileTask)
}

type compileTask struct {
	plan.Compiler
	arguments []string
	// script and line tell where the arguments were last changed.
	script string
	line   int
}

// compilerOf returns the options of a source set, and what its arguments put in doubt.
func (p *project) compilerOf(set string) (plan.Compiler, []plan.Gap) {
	task := compileTask{Compiler: plan.Compiler{Source: p.source, Toolchain: p.toolchain, ProcessorPath: []string{}}}
	for _, change := range p.changes {
		if change.set == "" || change.set == set {
			change.apply(&task)
		}
	}
	task.ReadArguments(task.arguments)
	return task.Compiler, plan.ArgumentGaps(task.arguments, task.script, task.line)
}

// setCompiler reports whether it follows a setting of the java extension or of a compile task.
func (e *evaluator) setCompiler(f *frame, p *project, names []string, v value, adds bool) bool {
	at := slices.IndexFunc(names, isCompileTask)
	if at < 0 {
		return e.setLevel(f, p, strings.Join(names, "."), v)
	}
	set := ""
	if rest, named := strings.CutPrefix(names[at], "compile"); named {
		set = cmp.Or(strings.TrimSuffix(rest, "Java"), "Main")
		set = strings.ToLower(set[:1]) + set[1:]
	}
	if names = names[at+1:]; len(names) > 0 && names[0] == someMembers {
		f = f.nested()
		f.doubtful, names = true, names[1:]
	}
	doubtful, script, line := f.doubtful, f.script, e.statement.line
	change := func(apply func(*compileTask)) { p.changes = append(p.changes, compilerChange{set, apply}) }
	switch setting := strings.Join(names, "."); setting {
	case "sourceCompatibility":
		level := e.level(f, p, v)
		change(func(t *compileTask) { t.Source = level(t.Source) })
	case "options.release":
		level := e.level(f, p, v)
		change(func(t *compileTask) { t.Release = level(t.Release) })
	case "javaCompiler":
		level := e.level(f, p, p.properties[chosenCompiler])
		delete(p.properties, chosenCompiler)
		change(func(t *compileTask) { t.Toolchain = level(t.Toolchain) })
	case "options.encoding":
		encoding := e.known(v)
		change(func(t *compileTask) { t.EncodingName = encoding })
	case "options.deprecation", "options.isDeprecation":
		if v == true && !doubtful {
			change(func(t *compileTask) { t.arguments = append(t.arguments, "-deprecation") })
		}
	case "options.compilerArgs":
		words, keeps := e.compilerArguments(f, p, v)
		change(func(t *compileTask) {
			if !adds && !keeps && !doubtful {
				t.arguments = nil
			}
			t.arguments, t.script, t.line = append(t.arguments, words...), script, line
		})
	case "options.compilerArgs.remove", "options.compilerArgs.removeAll":
		words, _ := e.compilerArguments(f, p, v)
		change(func(t *compileTask) {
			t.arguments = slices.DeleteFunc(t.arguments, func(word string) bool { return slices.Contains(words, word) })
		})
	case "source", "exclude", "include":
		if setting == "source" {
			// What replaces the task's sources mostly adds to them, or filters them.
			return set != "" && e.setSources(f, p, set, "java.srcDirs", v, true) && adds
		}
		return set != "" && e.setSources(f, p, set, "java."+setting, v, adds)
	case "classpath":
		if set == "" {
			return false
		}
		e.addToClassPath(f, p, set, v, adds)
	default:
		if !strings.HasSuffix(setting, "compilerFor.languageVersion") {
			return strings.HasSuffix(setting, "compilerFor.vendor")
		}
		p.properties[chosenCompiler] = v
	}
	return true
}

// chosenCompiler is where compilerFor leaves its version, for the assignment that follows.
const chosenCompiler = unknownMark + "compiler"

// compilerArguments returns the words in a value, and whether it includes the arguments so far.
func (e *evaluator) compilerArguments(f *frame, p *project, v value) (words []string, keeps bool) {
	for _, item := range e.flatten(v) {
		place, _ := item.(ref)
		switch word := e.text(item); {
		case strings.HasSuffix(place.path, "compilerArgs"):
			keeps = true
		case strings.HasPrefix(word, "-A") || strings.HasPrefix(word, "-Xlint") && strings.Contains(word, unknownMark):
		case strings.Contains(word, unknownMark):
			e.open(f, p, plan.Anything, "an argument for javac in the Gradle scripts is not known")
			words = append(words, "")
		case f.doubtful && word == "-Werror":
		default:
			words = append(words, word)
			if !strings.HasPrefix(word, "-Xlint") && word != "-parameters" {
				e.followed(f, p, plan.Release|plan.Options)
			}
		}
	}
	return words, keeps
}

// setLevel handles the settings that hold for all the compile tasks.
func (e *evaluator) setLevel(f *frame, p *project, setting string, v value) bool {
	switch setting {
	case "sourceCompatibility", "java.sourceCompatibility":
		p.source = e.level(f, p, v)(p.source)
	case "java.toolchain.languageVersion", "kotlin.jvmToolchain", "kotlin.jvmToolchain.languageVersion":
		p.toolchain = e.level(f, p, v)(p.toolchain)
	default:
		return false
	}
	return true
}

// level returns how a setting changes a level. Of the levels that a condition chooses between, the highest is likeliest
// to accept all the code.
func (e *evaluator) level(f *frame, p *project, v value) func(old int) int {
	level, doubtful := plan.Level(e.known(v)), f.doubtful
	if _, isNull := v.(null); level == 0 && !isNull {
		e.open(f, p, plan.Release, "a Java version in the Gradle scripts is not known")
	}
	e.followed(f, p, plan.Release)
	return func(old int) int {
		if doubtful && (old == 0 || level < old) {
			return old
		}
		return level
	}
}
