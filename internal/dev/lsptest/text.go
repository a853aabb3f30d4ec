package lsptest

import (
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"
)

// Position counts UTF-16 units, from 0.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// Range is a stretch of a text.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// Location is a range of a file.
type Location struct {
	URI   string
	Range Range
}

// URI returns that of an absolute path.
func URI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// Path is the inverse of URI.
func Path(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil {
		return ""
	}
	if filepath.VolumeName(parsed.Path[1:]) != "" {
		return filepath.FromSlash(parsed.Path[1:])
	}
	return parsed.Path
}

// PositionOf converts a byte offset in a text whose lines end with LF or CR LF.
func PositionOf(text string, offset int) Position {
	start := strings.LastIndexByte(text[:offset], '\n') + 1
	return Position{Line: strings.Count(text[:start], "\n"), Character: len(utf16.Encode([]rune(text[start:offset])))}
}

// OffsetOf is the inverse of PositionOf.
func OffsetOf(text string, at Position) int {
	start := 0
	for range at.Line {
		start += strings.IndexByte(text[start:], '\n') + 1
	}
	for i, r := range text[start:] {
		if at.Character <= 0 {
			return start + i
		}
		at.Character -= utf16.RuneLen(r)
	}
	return len(text)
}

// Edit returns the parameters of a didChange that replaces text[start:end].
func Edit(uri string, version int, text string, start, end int, with string) Object {
	change := Object{"range": Range{PositionOf(text, start), PositionOf(text, end)}, "text": with}
	return Object{"textDocument": Object{"uri": uri, "version": version}, "contentChanges": []Object{change}}
}
