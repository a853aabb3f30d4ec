package cli

import "syscall"

// A kernel that lacks huge pages refuses, and the memory serves as it is.
var adviseHugePages = func(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
