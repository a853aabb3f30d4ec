//go:build !unix

package main

import "os"

func peakMebibytes(*os.ProcessState) float64 { return 0 }
