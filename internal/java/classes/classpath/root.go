// Package classpath finds class files: in jars, in folders, in a JDK and in the built-in API.
//
// Nothing is indexed or inflated before it is asked for. Everything here is safe for concurrent use, and knows
// nothing of symbols, so that one opened jar can serve many modules and many snapshots.
// A package is named by its folder, "java/util", and a class by the rest of its binary name, "Map$Entry".
package classpath

import (
	"errors"
	"fmt"
	"io/fs"
	"unsafe"
)

// MaxEntrySize is the size in bytes of the largest class file or manifest that ambit reads, after inflation.
const MaxEntrySize = 64 << 20

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB for a class file or jar entry", MaxEntrySize>>20)

// Root is a tree of class files: a jar, a folder, or one module of a platform.
type Root interface {
	// Path is the file or folder to name in a message.
	Path() string
	// Read returns a class file, or "" if there is none.
	Read(pkg, class string) (string, error)
	// Classes lists the class files of a package, sorted.
	Classes(pkg string) []string
	// Has reports whether a package has any class file.
	Has(pkg string) bool
	// Packages lists the packages that have class files, sorted.
	Packages() []string
}

// Error is a fault in a jar, a class folder or a JDK.
type Error struct {
	Path string
	// Entry is the file within Path, if the fault is confined to one.
	Entry string
	Err   error
}

func (e *Error) Error() string { return e.Path + ": " + e.Reason() }
func (e *Error) Unwrap() error { return e.Err }

// Reason is the message without the path.
func (e *Error) Reason() string {
	cause := e.Err
	if withPath, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = withPath.Err
	}
	if e.Entry != "" {
		return e.Entry + ": " + cause.Error()
	}
	return cause.Error()
}

// frozen turns bytes that will never change again into a string, without a copy.
func frozen(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// join appends a name to a folder, which may be the top one.
func join(folder, name string) string {
	if folder == "" {
		return name
	}
	return folder + "/" + name
}
