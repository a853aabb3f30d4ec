//go:build !linux

package cli

// adviseHugePages is nil where there is no such advice.
var adviseHugePages func(block []byte) (take func(bytes int))
