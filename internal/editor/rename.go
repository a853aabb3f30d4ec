package editor

import "github.com/ambit/ambit/sema"

func isConfined(s sema.Symbol) bool { return s.Traits()&sema.Local != 0 && s.Kind() != sema.Method }
