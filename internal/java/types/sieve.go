package types

import (
	"sync/atomic"

	"github.com/ambit/ambit/internal/java/names"
)

// Most names that are looked up in a class are not its members: they are imported, or are the names of packages. A
// sieve tells so for most of those without a walk over the supertypes.

// A sieve has a bit for each name that a class or a supertype declares, and below those the length of the longest chain
// of supertypes, since a walk gives up past MaxRank. Zero means that it has not been worked out.
type sieve uint64

const (
	heightBits       = 10
	heightMask sieve = 1<<heightBits - 1
	// openSieve lets every name through.
	openSieve = ^sieve(0)
)

func sieveOf(name names.Name) sieve { return 1 << heightBits << (name % (64 - heightBits)) }

// A Nester is a Completer that can name its member classes without loading them.
type Nester interface {
	NestedCount() int
	NestedName(index int) names.Name
}

// MayHaveField is false only if neither c nor any supertype, known or not, has a field of a name.
func (c *Class) MayHaveField(name names.Name) bool {
	s := sieve(c.fieldSieve.Load())
	if s == 0 {
		s = c.findSieve(func(c *Class) *atomic.Uint64 { return &c.fieldSieve }, (*Class).fieldNames, 0)
	}
	return s&sieveOf(name) != 0
}

// MayHaveMemberClass is MayHaveField for a member class. It needs only Supers.
func (c *Class) MayHaveMemberClass(name names.Name) bool {
	s := sieve(c.classSieve.Load())
	if s == 0 {
		s = c.findSieve(func(c *Class) *atomic.Uint64 { return &c.classSieve }, (*Class).memberClassNames, 0)
	}
	return s&sieveOf(name) != 0
}

func (c *Class) findSieve(cell func(*Class) *atomic.Uint64, declared func(*Class) sieve, rank int) sieve {
	s := sieve(cell(c).Load())
	if s != 0 {
		return s
	}
	if supers := c.Supers(); supers.Incomplete || c.Is(Partial) || rank > MaxRank {
		s = openSieve
	} else {
		var height sieve
		for _, super := range supers.Classes {
			above := super.findSieve(cell, declared, rank+1)
			s, height = s|above&^heightMask, max(height, above&heightMask)
		}
		if s |= declared(c) | (height + 1); height >= MaxRank {
			s = openSieve
		}
	}
	cell(c).Store(uint64(s))
	return s
}

func sieveOfAll[V any](all *names.Map[V]) sieve {
	var s sieve
	for name := range all.Names {
		s |= sieveOf(name)
	}
	return s
}

func (c *Class) fieldNames() sieve {
	if c.members.Load() == nil && c.partial() != whole {
		return sieveOfAll(&c.partial().fieldAt)
	}
	return sieveOfAll(&c.Members().fields)
}

func (c *Class) memberClassNames() sieve {
	nester, ok := c.Completer.(Nester)
	if !ok {
		return openSieve
	}
	var s sieve
	for i := range nester.NestedCount() {
		s |= sieveOf(nester.NestedName(i))
	}
	return s
}

// A methodSieve has a bit for each set of names of which a class itself declares no method. A walk over supertypes then
// reads nothing but the symbols of most. The zero methodSieve lets every name through.
type methodSieve [2]atomic.Uint64

type absentNames [len(methodSieve{})]uint64

func absentFrom[V any](declared *names.Map[V]) absentNames {
	absent := absentNames{^uint64(0), ^uint64(0)}
	for name := range declared.Names {
		absent[name/64%2] &^= 1 << (name % 64)
	}
	return absent
}

func (s *methodSieve) set(absent absentNames) {
	for i := range s {
		s[i].Store(absent[i])
	}
}

func (s *methodSieve) lacks(name names.Name) bool { return s[name/64%2].Load()&(1<<(name%64)) != 0 }
