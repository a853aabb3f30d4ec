// Package explore makes the explorer: one HTML file that shows a program's scopes and replays its trace.
//
// The page holds an analysis as JSON (data.go, described for the script in web/data.js). The script only displays
// it; it binds no name.
package explore

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io/fs"
	"regexp"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// The most that a page is made for, in bytes of source and in steps of the trace. A browser is slow to open more.
const MaxSource, MaxSteps = 2 << 20, 100_000

//go:embed web/*.html web/*.css web/*.js
var web embed.FS

// Page returns the explorer for a file, which was analysed with its trace.
func Page(language string, analysis *sema.Analysis, tokens []sema.Token) []byte {
	script := bundle()
	digest := sha256.Sum256(script)
	var page bytes.Buffer
	err := template.Must(Parts().ParseFS(web, "web/page.html")).ExecuteTemplate(&page, "page.html", map[string]any{
		"Name":       fileName(analysis.File),
		"Language":   language,
		"Style":      template.CSS(Style()),
		"Script":     template.JS(script),
		"ScriptHash": base64.StdEncoding.EncodeToString(digest[:]),
		"Data":       newData(analysis, tokens, show(analysis.File)),
	})
	if err != nil {
		panic(err) // The template and the types of its data are fixed.
	}
	return page.Bytes()
}

// Data returns what the script reads of an analysis, for a page whose editor holds the text exactly as it is.
func Data(analysis *sema.Analysis, tokens []sema.Token) any {
	return newData(analysis, tokens, verbatim(analysis.File))
}

// Spans returns a function that gives the place in that editor of a span of a file.
func Spans(file *source.File) func(source.Span) [2]int32 {
	text := verbatim(file)
	return func(s source.Span) [2]int32 { return text.span(s) }
}

// Parts returns the templates of the page's views, for another page to use.
func Parts() *template.Template { return template.Must(template.ParseFS(web, "web/parts.html")) }

// Style returns the style sheet of those views.
func Style() []byte { return join("web/*.css") }

// bundle makes one module of the script's modules, since a page on disk cannot import any. So their top-level names
// must differ, and none may do anything when it is loaded.
func bundle() []byte {
	imports := regexp.MustCompile(`(?m)^import [^;]*;\n`)
	return append(imports.ReplaceAll(join("web/*.js"), nil), "start();\n"...)
}

// join returns the embedded files that match a pattern, with the line ends that a browser would give them.
func join(pattern string) []byte {
	var all []byte
	names, _ := fs.Glob(web, pattern)
	for _, name := range names {
		text, _ := web.ReadFile(name)
		all = append(all, text...)
	}
	return bytes.ReplaceAll(all, []byte("\r\n"), []byte("\n"))
}
