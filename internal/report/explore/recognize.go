package explore

import "bytes"

// StartsPage reports whether some bytes are the start of a page that [Page] made.
func StartsPage(head []byte) bool {
	return bytes.HasPrefix(head, []byte("<!doctype html>")) && bytes.Contains(head, []byte(" · ambit</title>"))
}
