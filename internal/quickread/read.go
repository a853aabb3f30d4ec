// Package quickread reads files with the fewest system calls. os.Open makes four more for each, and a search opens
// every file of a project. It never waits for the writer of a named pipe.
package quickread

import (
	"io"
	"sync"
	"syscall"

	"github.com/ambit/ambit/internal/reuse"
	"github.com/ambit/ambit/source"
)

const flags = syscall.O_RDONLY | syscall.O_CLOEXEC | nonblocking

// buffers are shared by all that read, so that few grow large.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

// TakeBuffer returns a buffer for Head or Whole, which PutBuffer may be given afterwards.
func TakeBuffer() *[]byte { return buffers.Get().(*[]byte) }

// PutBuffer takes back a buffer whose bytes are no longer in use.
func PutBuffer(buffer *[]byte) { buffers.Put(buffer) }

// Head reads the start of a file into a buffer, up to a size. The result is empty if that fails.
func Head(buffer *[]byte, path string, size int) []byte {
	fd, err := syscall.Open(path, flags, 0)
	if err != nil {
		return nil
	}
	*buffer = reuse.Grow((*buffer)[:0], size)
	n, _ := syscall.Read(fd, (*buffer)[:size])
	_ = syscall.Close(fd)
	return (*buffer)[:max(n, 0)]
}

// roomFor returns a capacity above a file's size. It takes few steps, since each leaves a buffer behind.
func roomFor(size int) int {
	const most, nearlyAll = 64 << 10, 1 << 20
	if size < most {
		return most
	}
	return max(size+1, nearlyAll)
}

// Whole reads a file into a buffer, which it grows. It fails for one that is larger than a source file may be.
func Whole(buffer *[]byte, path string) (data []byte, ok bool) {
	fd, err := syscall.Open(path, flags, 0)
	if err != nil {
		return nil, false
	}
	defer func() { _ = syscall.Close(fd) }()
	for data = (*buffer)[:0]; len(data) <= source.MaxSize; {
		if len(data) == cap(data) {
			size, _ := syscall.Seek(fd, 0, io.SeekEnd)
			if _, err := syscall.Seek(fd, int64(len(data)), io.SeekStart); err != nil || size > source.MaxSize {
				return nil, false
			}
			data = reuse.Grow(data, max(roomFor(int(size))-len(data), 1))
			*buffer = data
		}
		n, err := syscall.Read(fd, data[len(data):cap(data)])
		if n <= 0 {
			return data, err == nil
		}
		data = data[:len(data)+n]
	}
	return nil, false
}
