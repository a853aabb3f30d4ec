package editor

import "github.com/ambit/ambit/sema"

// FileEdit is what changes in one file.
type FileEdit = sema.FileChange

func isConfined(s sema.Symbol) bool { return s.Traits()&sema.Local != 0 && s.Kind() != sema.Method }
