package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for _, test := range []struct {
		name, encoding, saved, text string
		bom, lossy                  bool
	}{
		{name: "empty"},
		{name: "UTF-8", saved: "é名", text: "é名"},
		{name: "UTF-8 with a mark", saved: "\xef\xbb\xbfé", text: "é", bom: true},
		{name: "UTF-16LE", saved: "\xff\xfea\x00\x3d\xd8\x00\xde", text: "a😀", bom: true},
		{name: "UTF-16BE", saved: "\xfe\xff\x00a\x54\x0d", text: "a名", bom: true},
		{name: "a mark beats the option", encoding: "GBK", saved: "\xef\xbb\xbf名", text: "名", bom: true},
		{name: "UTF-16 by name", encoding: "UTF-16LE", saved: "a\x00", text: "a"},
		{name: "GBK", encoding: "GBK", saved: "\xc3\xfb", text: "名"},
		{name: "Latin-1 is not Windows-1252", encoding: "ISO-8859-1", saved: "\xe9\x80", text: "é\u0080"},
		{name: "Java's spelling", encoding: "Cp1252", saved: "\x80", text: "€"},
		{name: "invalid", saved: "a\xe9b", text: "a\uFFFDb", lossy: true},
		{name: "invalid after a mark", saved: "\xef\xbb\xbfa\xe9b", text: "a\uFFFDb", bom: true, lossy: true},
		{name: "a real replacement character", saved: "\xef\xbb\xbf\uFFFD", text: "\uFFFD", bom: true},
		{name: "a real one in UTF-16", saved: "\xff\xfe\xfd\xff", text: "\uFFFD", bom: true},
		{name: "half a UTF-16 unit", saved: "\xff\xfea\x00b", text: "a\uFFFD", bom: true, lossy: true},
	} {
		t.Run(test.name, func(t *testing.T) {
			encoding, err := EncodingNamed(test.encoding)
			if err != nil {
				t.Fatal(err)
			}
			file, err := Decode("f", []byte(test.saved), encoding)
			if err != nil {
				t.Fatal(err)
			}
			if file.Text != test.text || file.HadBOM != test.bom || file.Lossy != test.lossy {
				t.Errorf("got %q, mark %v, lossy %v; want %q, %v, %v", file.Text, file.HadBOM, file.Lossy, test.text, test.bom, test.lossy)
			}
			if test.lossy && !slices.Equal(file.Undecoded, []Pos{1}) || !test.lossy && file.Undecoded != nil {
				t.Errorf("undecoded at %v", file.Undecoded)
			}
			if saved, err := file.Encode(file.Text); !test.lossy && string(saved) != test.saved {
				t.Errorf("saved again as %q (%v)", saved, err)
			}
		})
	}
}

func TestUnknownEncoding(t *testing.T) {
	if _, err := EncodingNamed("klingon"); err == nil || !strings.Contains(err.Error(), "klingon") {
		t.Errorf("got %v", err)
	}
}

func TestReadNamesWhatItRefuses(t *testing.T) {
	dir := t.TempDir()
	huge := filepath.Join(dir, "huge")
	if err := os.WriteFile(huge, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(huge, MaxSize+1); err != nil {
		t.Fatal(err)
	}
	for path, reason := range map[string]string{huge: "64 MiB", dir: "not a regular file", filepath.Join(dir, "absent"): ""} {
		_, err := Read(path, nil)
		if err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), reason) {
			t.Errorf("Read(%s) gives %v", path, err)
		}
	}
}
