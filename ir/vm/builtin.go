package vm

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/ambit/ambit/ir"
)

func (m *machine) builtin(f ir.Builtin, a, b, c value) (value, error) {
	switch f {
	case ir.PrintInt:
		return value{}, m.print(strconv.Itoa(int(a.n)))
	case ir.PrintBool:
		return value{}, m.print(strconv.FormatBool(a.n != 0))
	case ir.PrintChar:
		return value{}, m.output.WriteByte(byte(a.n))
	case ir.PrintReal:
		return value{}, m.print(formatReal(a.real()))
	case ir.PrintString:
		return value{}, m.print(a.text())
	case ir.Flush:
		return value{}, m.output.Flush()

	case ir.ReadLine:
		line, err := m.readLine()
		if err != nil {
			return value{}, err
		}
		return m.newString(line, "")
	case ir.ReadInt:
		line, err := m.readLine()
		if n, syntax := strconv.ParseInt(strings.TrimSpace(line), 10, 32); syntax == nil {
			return integer(int32(n)), err
		}
		return integer(0), err
	case ir.GetChar:
		char, ok, err := m.readByte()
		if !ok {
			return value{}, err
		}
		return m.newString(string([]byte{char}), "")

	case ir.Ord:
		if a.text() == "" {
			return integer(-1), nil
		}
		return integer(int32(a.text()[0])), nil
	case ir.Chr:
		if a.n < 0 || a.n > 255 {
			return value{}, trapf(ir.BadArgument, "chr(%d): the code is outside 0 to 255", a.n)
		}
		return m.newString(string([]byte{byte(a.n)}), "")
	case ir.Size:
		return integer(int32(len(a.text()))), nil
	case ir.Substring:
		text, first, n := a.text(), int(b.n), int(c.n)
		if first < 0 || n < 0 || first+n > len(text) {
			return value{}, trapf(ir.BadArgument, "substring of %d bytes from offset %d is outside a string of size %d", n, first, len(text))
		}
		// A clone does not keep the whole string alive, uncounted.
		return m.newString(strings.Clone(text[first:first+n]), "")
	case ir.Concat:
		return m.newString(a.text(), b.text())
	case ir.Exit:
		return value{}, exit(a.n)
	default:
		panic("vm: unknown built-in function")
	}
}

func (m *machine) print(text string) error {
	m.charge(len(text))
	_, err := m.output.WriteString(text)
	return err
}

// formatReal gives the fewest digits that read back to f, with an exponent only if it is very large or small.
func formatReal(f float64) string {
	if size := max(f, -f); size >= 1e-7 && size < 1e21 {
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	return fmt.Sprint(f)
}

// readByte reports false at the end of the input.
func (m *machine) readByte() (char byte, ok bool, err error) {
	if m.input == nil {
		return 0, false, nil
	}
	// A prompt must be seen before the program waits for its answer.
	if m.input.Buffered() == 0 {
		if err := m.output.Flush(); err != nil {
			return 0, false, err
		}
	}
	char, err = m.input.ReadByte()
	if errors.Is(err, io.EOF) {
		return 0, false, nil
	}
	return char, err == nil, err
}

func (m *machine) readLine() (string, error) {
	var line strings.Builder
	for {
		char, ok, err := m.readByte()
		if !ok || char == '\n' {
			return strings.TrimSuffix(line.String(), "\r"), err
		}
		if line.Len() > m.maxMemory {
			return "", m.outOfMemory()
		}
		line.WriteByte(char)
	}
}
