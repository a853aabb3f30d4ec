// Package editgen makes small Java programs whose classes depend on each other, and edits them at random. Many of
// the edits break other files. Tests hold incremental checks to full ones with them.
package editgen

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const classCount = 12

// Program is the text of some classes. Each line ends in a comment with a number that stays with it through edits.
type Program struct {
	random  *rand.Rand
	classes [classCount]class
	lines   int
	saved   map[string]string
}

type class struct {
	absent  bool
	header  line
	members []line
}

type line struct {
	text   string
	number int
}

// New returns the program of a seed. It is likely to have errors already.
func New(seed uint64) *Program {
	p := &Program{random: rand.New(rand.NewPCG(seed, 0)), saved: map[string]string{}}
	for i := range p.classes {
		c := &p.classes[i]
		c.header = p.line("public class " + name(i) + " {")
		for _, text := range []string{"public int f;", "public static final int K = 1;", "public int m(int x) { return x; }", "public " + p.class() + " next() { return null; }"} {
			c.members = append(c.members, p.line(text))
		}
		c.members = append(c.members, p.line(p.user()), p.line(p.user()))
	}
	for range classCount / 2 {
		p.Edit()
	}
	return p
}

func name(i int) string      { return fmt.Sprintf("C%d", i) }
func packageOf(i int) string { return fmt.Sprintf("p%d", i%3) }

func (p *Program) line(text string) line {
	p.lines++
	return line{text, p.lines}
}

func (p *Program) pick(choices ...string) string { return choices[p.random.IntN(len(choices))] }

func (p *Program) class() string {
	i := p.random.IntN(classCount)
	return packageOf(i) + "." + name(i)
}

// user returns a method that depends on other classes, often on one that it does not name.
func (p *Program) user() string {
	p.lines++
	return fmt.Sprintf("void use%d(%s a) { %s }", p.lines, p.class(), p.pick(
		"int n = a.m(1);", "int n = a.next().f;", "a.next().next().m(2);", "var b = a.next(); b.f = b.m(3);", "byte n = a.K;",
		"switch (1) { case 1: case "+p.class()+".L: }", "new "+p.class()+"();", "new "+p.class()+"() {};", "for (var e : a.next()) {}",
		"try (var r = a.next()) {}", p.class()+" b = a.next();", "Object o = (Runnable) a.next();", "int n = f + m(4);"))
}

func (p *Program) member(i int) string {
	return p.pick("public ", "public ", "public static ", "private ", "", "protected ", "public final ") + p.pick(
		"int f;", "String f;", "static final int K = 1000;", "static final int L = "+p.class()+".K + 1;", "int m(int x) { return 0; }",
		"long m(int x) { return 0; }", "int m(long x) throws Exception { return 0; }", "abstract void todo();", "void close() {}",
		p.class()+" next() { return null; }", name(i)+"(int x) {}", "java.util.Iterator<String> iterator() { return null; }", "class Inner {}")
}

// Edit makes one random change.
func (p *Program) Edit() {
	i := p.random.IntN(classCount)
	c := &p.classes[i]
	at := p.random.IntN(len(c.members))
	switch choice := p.random.IntN(12); {
	case choice == 0 || c.absent:
		c.absent = !c.absent
	case choice <= 2:
		c.header.text = p.pick("public ", "public ", "", "public final ", "public abstract ") + "class " + name(i) +
			p.pick("", " extends "+p.class(), " extends "+p.class(), " implements AutoCloseable", " implements Iterable<String>") + " {"
	case choice <= 4 && len(c.members) > 1:
		c.members = slices.Delete(c.members, at, at+1)
	case choice <= 7:
		c.members[at].text = p.member(i)
	case choice == 8:
		c.members[at].text = strings.Replace(c.members[at].text, "{ ", "{ "+p.pick("int wrong = true; ", "unknown(); ", "; "), 1)
	case choice == 9:
		c.members = slices.Insert(c.members, at, p.line(p.user()))
	default:
		c.members = slices.Insert(c.members, at, p.line(p.member(i)))
	}
}

// Save writes, or removes, the files under a folder that differ from the last Save.
func (p *Program) Save(dir string) (err error) {
	for i, c := range p.classes {
		path, text := filepath.Join(dir, packageOf(i), name(i)+".java"), ""
		if !c.absent {
			text = "package " + packageOf(i) + ";\n"
			for _, l := range append([]line{c.header}, c.members...) {
				text += fmt.Sprintf("%s // %d\n", l.text, l.number)
			}
			text += "}\n"
		}
		switch {
		case text == p.saved[path]:
		case c.absent:
			err = errors.Join(err, os.Remove(path))
		default:
			err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666))
		}
		p.saved[path] = text
	}
	return err
}
