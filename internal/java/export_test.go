package java

// The tests' programs are small.
func init() { manyFiles = 0 }
