package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/ambit/ambit/source"
)

// expandArguments replaces each @FILE by the arguments in that file, and javac's options by ours.
// It leaves alone what follows "--". The result is not nil, since cobra would then read os.Args.
func expandArguments(args []string) ([]string, error) {
	var words, rest []string
	if end := slices.Index(args, "--"); end >= 0 {
		args, rest = args[:end], args[end:]
	}
	for _, arg := range args {
		path, ok := strings.CutPrefix(arg, "@")
		if !ok || isLocalSymbol(arg) {
			words = append(words, arg)
			continue
		}
		file, err := source.Read(path, nil)
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, fmt.Errorf("argument file: %s: %w", path, failed.Err)
		} else if err != nil {
			return nil, fmt.Errorf("argument file: %w", err)
		}
		words = append(words, splitArguments(file.Text)...)
	}
	translated, err := translateJavac(words)
	return append(translated, rest...), err
}

// isLocalSymbol reports whether an argument has the form @LINE:COLUMN.
func isLocalSymbol(arg string) bool { return strings.Trim(arg[1:], "0123456789") == ":" }

// splitArguments reads an argument file as the JDK's tools do. White space separates arguments, and # starts a
// comment. Inside single or double quotes, which end with their line at the latest, a backslash starts an escape
// or continues the line.
func splitArguments(text string) (words []string) {
	const space = " \t\f\r\n"
	for {
		switch text = strings.TrimLeft(text, space); {
		case text == "":
			return words
		case text[0] == '#':
			text = strings.TrimLeftFunc(text, func(r rune) bool { return r != '\n' && r != '\r' })
			continue
		}
		var word []byte
		var quote byte
		for text != "" && text[0] != '\n' && text[0] != '\r' && (quote != 0 || strings.IndexByte(space, text[0]) < 0) {
			c := text[0]
			text = text[1:]
			switch {
			case quote == 0 && (c == '"' || c == '\''):
				quote = c
			case quote != 0 && c == quote:
				quote = 0
			case quote == 0 || c != '\\' || text == "":
				word = append(word, c)
			case text[0] == '\n' || text[0] == '\r':
				text = strings.TrimLeft(text, space)
			default:
				c, text = text[0], text[1:]
				if i := strings.IndexByte("nrtf", c); i >= 0 {
					c = "\n\r\t\f"[i]
				}
				word = append(word, c)
			}
		}
		words = append(words, string(word))
	}
}
