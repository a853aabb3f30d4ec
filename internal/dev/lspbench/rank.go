package main

import (
	"cmp"
	"context"
	"errors"
	"log"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sort"
	"time"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/lsptest"
	"github.com/ambit/ambit/sema"
)

// An outcome is where a server put the right name among its proposals, from 1, or zero if it had none.
type outcome struct {
	rank         int
	milliseconds float64
}

var leadingName = regexp.MustCompile(`[\pL\pN_$]+`)

// complete types a text into a file, and asks for proposals. Those of one name count as one, in the order that the
// server asks editors to show them in.
func (s *server) complete(path, text string, cursor int, right string) (o outcome, err error) {
	if err := s.show(path, text); err != nil {
		return o, err
	}
	var list struct {
		Items []struct{ Label, SortText, FilterText string }
	}
	asked := time.Now()
	err = s.call("textDocument/completion", object{"textDocument": object{"uri": s.uri}, "position": lsptest.PositionOf(text, cursor)}, &list)
	o.milliseconds = 1000 * time.Since(asked).Seconds()
	if _, refused := errors.AsType[*lsptest.Error](err); refused {
		return o, nil
	}
	sort.SliceStable(list.Items, func(i, j int) bool {
		return cmp.Or(list.Items[i].SortText, list.Items[i].Label) < cmp.Or(list.Items[j].SortText, list.Items[j].Label)
	})
	var seen []string
	for _, item := range list.Items {
		if name := leadingName.FindString(item.Label); !slices.Contains(seen, name) {
			if seen = append(seen, name); name == right {
				o.rank = len(seen)
				break
			}
		}
	}
	return o, err
}

// draw picks places in a folder.
func (b *benchmark) draw(dir string, count int) ([]lsptest.Place, error) {
	w, err := ambit.Open(context.Background(), []string{dir}, ambit.Options{Options: sema.Options{JDK: b.jdk}})
	if err != nil {
		return nil, err
	}
	return lsptest.Places(context.Background(), w, b.seed, count)
}

// lettersAt is how many letters of the name are left at the i'th place.
func lettersAt(i int) int { return []int{0, 1, 3}[i%3] }

// atEach starts a server, waits until it has read the project, and then does a job at each place.
func (b *benchmark) atEach(command []string, dir string, places []lsptest.Place, job func(s *server, i int) error) error {
	running, err := launch(command, b.jdk, dir, places[0].File.Path)
	if err != nil {
		return err
	}
	defer running.stop()
	if _, _, err := running.locate("textDocument/documentHighlight", int(places[0].Start), 1); err != nil {
		return err
	}
	if err := running.settle(); err != nil {
		return err
	}
	for i := range places {
		if err := job(running, i); err != nil {
			return err
		}
	}
	return nil
}

// compareRanks cuts names in some libraries, and counts how often each server proposes the right one early.
func (b *benchmark) compareRanks() error {
	outcomes, libraries := map[string]map[int][]outcome{}, filepath.SplitList(b.libraries)
	for _, library := range libraries {
		dir, err := b.copyOf(os.DirFS(library))
		if err != nil {
			return err
		}
		places, err := b.draw(dir, b.places/len(libraries))
		if err != nil {
			return err
		}
		for name, command := range b.servers(dir) {
			if outcomes[name] == nil {
				outcomes[name] = map[int][]outcome{}
			}
			err := b.atEach(command, dir, places, func(s *server, i int) error {
				text, cursor := places[i].Cut(lettersAt(i), !b.dropsLines)
				o, err := s.complete(places[i].File.Path, text, cursor, places[i].Name())
				if outcomes[name][lettersAt(i)] = append(outcomes[name][lettersAt(i)], o); o.rank == 0 && lettersAt(i) == 3 && name == "ambit" {
					log.Printf("not offered: %s at %s:%d", places[i].Name(), filepath.Base(places[i].File.Path), places[i].File.Line(places[i].Start))
				}
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	b.printf("| Letters typed | Server | Places | First, %% | In the first three, %% | Offered, %% |\n| ---: | --- | ---: | ---: | ---: | ---: |\n")
	for i := range 3 {
		for _, name := range slices.Sorted(maps.Keys(outcomes)) {
			all := outcomes[name][lettersAt(i)]
			within := func(most int) float64 {
				return 100 * float64(len(slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return o.rank == 0 || o.rank > most }))) / float64(len(all))
			}
			b.printf("| %d | %s | %d | %.1f | %.1f | %.1f |\n", lettersAt(i), name, len(all), within(1), within(3), within(math.MaxInt))
		}
	}
	return nil
}

// compareLatencies times completions, and lists of code actions at a misspelled name, each right after its edit.
func (b *benchmark) compareLatencies() error {
	dir, err := b.copyOfJavaBase()
	if err != nil {
		return err
	}
	places, err := b.draw(dir, b.requests)
	if err != nil {
		return err
	}
	b.printf("| In java.base, ms | Completion, median | 95th percentile | Code actions, median | 95th percentile |\n| --- | ---: | ---: | ---: | ---: |\n")
	for name, command := range b.servers(dir) {
		var completions, actions []float64
		err := b.atEach(command, dir, places, func(s *server, i int) error {
			// A user has a file open for a while before typing in it.
			place := places[i]
			if err := errors.Join(s.show(place.File.Path, place.File.Text), s.settle()); err != nil {
				return err
			}
			text, cursor := place.Cut(lettersAt(i), true)
			o, err := s.complete(place.File.Path, text, cursor, "")
			if err != nil {
				return err
			}
			took, err := s.listActions(place.File.Path, place.File.Text[:place.End]+"Q"+place.File.Text[place.End:], int(place.Start))
			completions, actions = append(completions, o.milliseconds), append(actions, took)
			return err
		})
		if err != nil {
			return err
		}
		b.printf("| %s | %.1f | %.1f | %.1f | %.1f |\n", name, median(completions), percentile(completions, 95), median(actions), percentile(actions, 95))
	}
	return nil
}

func (s *server) listActions(path, text string, cursor int) (milliseconds float64, err error) {
	if err := s.show(path, text); err != nil {
		return 0, err
	}
	at, asked := lsptest.PositionOf(text, cursor), time.Now()
	err = s.call("textDocument/codeAction", object{
		"textDocument": object{"uri": s.uri}, "range": lsptest.Range{Start: at, End: at}, "context": object{"diagnostics": []object{}},
	}, nil)
	if _, refused := errors.AsType[*lsptest.Error](err); refused {
		err = nil
	}
	return 1000 * time.Since(asked).Seconds(), err
}

func percentile(values []float64, percent int) float64 {
	return slices.Sorted(slices.Values(values))[(len(values)*percent+99)/100-1]
}
