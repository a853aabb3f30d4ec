// Package prefault, when imported, takes the first pages of the heap in one system call. Checking a small file is over in
// milliseconds, and many of its page faults come while other packages are initialized. This one imports so little that it
// runs before most of them.
package prefault
