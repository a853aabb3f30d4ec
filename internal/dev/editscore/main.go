// Editscore applies ambit's edits at random places of a real library, and has javac and the library's tests judge them.
//
//	go run ./internal/dev/editscore -jdk DIR -classpath JARS [-seed N] [-n N] LIBRARY JOB...
//
// It works on a copy of LIBRARY/src, whose sources are under main/java and test/java. The class path must have
// JUnit's console launcher. A job is rename, move, fix, or the name of a refactoring; "refactor" is all of those.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
)

var (
	jdk       = flag.String("jdk", os.Getenv("JDK25"), "the JDK's home")
	classPath = flag.String("classpath", "", "the jars that the library and its tests need, with absolute paths")
	release   = flag.Int("release", 17, "the release to compile for")
	seed      = flag.Uint64("seed", 1, "picks the places")
	count     = flag.Int("n", 100, "how many places to take for each job; a fifth as many for move, and twice as many for fix")
	tests     = flag.String("tests", ".*", "a regular expression for the names of the test classes to run")
	dry       = flag.Bool("dry", false, "only count the refactorings that ambit accepts; change nothing, and run neither javac nor tests")
	keep      = flag.Bool("keep", false, "keep the edited copy")
)

func main() {
	log.SetFlags(0)
	if flag.Parse(); flag.NArg() < 2 {
		log.Fatal("usage: editscore [OPTIONS] LIBRARY JOB...")
	}
	if err := run(context.Background(), flag.Arg(0), flag.Args()[1:]); err != nil {
		log.Fatal(err)
	}
}

// A tally counts the outcomes of one job.
type tally struct{ places, applied, refused, doubted, outside, broken, assumed, widened int }

func run(ctx context.Context, from string, jobs []string) (err error) {
	l, err := copyLibrary(from, rand.New(rand.NewPCG(*seed, 0)))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, l.close()) }()
	if slices.Equal(jobs, []string{"fix"}) {
		return l.fix(ctx)
	}
	before := l.test()
	if i := slices.Index(jobs, "refactor"); i >= 0 {
		jobs = slices.Replace(jobs, i, i+1, refactoringNames()...)
	}
	for _, job := range jobs {
		var t tally
		switch job {
		case "rename":
			err = l.command(ctx, &t, *count, l.pickRename)
		case "move":
			err = l.command(ctx, &t, *count/5, l.pickMove)
		default:
			err = l.refactor(ctx, &t, job)
		}
		if err = errors.Join(err, l.compileAll()); err != nil {
			return err
		}
		fmt.Printf("RESULT %s: %d places, %d applied (%d on an assumption, %d with wider access), %d refused (%d only doubted, %d tied to outside code), %d did not compile\n",
			job, t.places, t.applied, t.assumed, t.widened, t.refused, t.doubted, t.outside, t.broken)
	}
	fmt.Printf("RESULT tests before: %s\nRESULT tests after:  %s\n", before, l.test())
	return nil
}
