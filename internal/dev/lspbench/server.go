package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"github.com/ambit/ambit/internal/dev/lsptest"
)

type object = lsptest.Object

const patience = 5 * time.Minute

// A server is a running language server with one open file.
type server struct {
	*lsptest.Client
	process   *exec.Cmd
	started   time.Time
	uri, text string
	version   int
	// checked receives when the latest version has its diagnostics, whose number it is.
	checked chan int
	awaited atomic.Int64
}

// abilities let a server leave the edits of its code actions until they are chosen, as editors do.
var abilities = object{"textDocument": object{"codeAction": object{
	"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{"", "quickfix", "refactor", "source"}}},
	"dataSupport":              true, "resolveSupport": object{"properties": []string{"edit"}},
}}}

// jdtlsSettings turn off all that would make it use the network.
var jdtlsSettings = object{"settings": object{"java": object{
	"import":    object{"gradle": object{"enabled": false}, "maven": object{"enabled": false}},
	"telemetry": object{"enabled": false},
	"project":   object{"sourcePaths": []string{"src"}},
}}}

func launch(command []string, jdk, dir, path string) (*server, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s := &server{process: exec.Command(command[0], command[1:]...), uri: lsptest.URI(path), text: string(text), checked: make(chan int, 1)}
	s.process.Dir, s.process.Env = dir, append(os.Environ(), "JAVA_HOME="+jdk)
	in, err := s.process.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := s.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	s.started = time.Now()
	if err := s.process.Start(); err != nil {
		return nil, err
	}
	s.Client = lsptest.NewClient(out, in, s.hear)
	err = s.call("initialize", object{"rootUri": lsptest.URI(dir), "capabilities": abilities, "initializationOptions": jdtlsSettings}, nil)
	if err == nil {
		err = s.Notify("initialized", object{})
	}
	if err == nil {
		err = s.Notify("textDocument/didOpen", object{"textDocument": object{"uri": s.uri, "languageId": "java", "version": 0, "text": s.text}})
	}
	if err != nil {
		s.stop()
	}
	return s, err
}

// show makes a file the open one, with a text.
func (s *server) show(path, text string) error {
	s.version++
	s.text = text
	if s.uri == lsptest.URI(path) {
		return s.Notify("textDocument/didChange", object{"textDocument": object{"uri": s.uri, "version": s.version}, "contentChanges": []object{{"text": text}}})
	}
	err := s.Notify("textDocument/didClose", object{"textDocument": object{"uri": s.uri}})
	s.uri = lsptest.URI(path)
	return errors.Join(err, s.Notify("textDocument/didOpen", object{"textDocument": object{"uri": s.uri, "languageId": "java", "version": s.version, "text": text}}))
}

func (s *server) stop() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

func (s *server) hear(method string, params json.RawMessage) {
	var p struct {
		URI         string
		Version     int64
		Diagnostics []struct{}
	}
	if method == "textDocument/publishDiagnostics" && json.Unmarshal(params, &p) == nil && p.Version > 0 && s.awaited.Load() > 0 && p.URI == s.uri && s.awaited.CompareAndSwap(p.Version, 0) {
		s.checked <- len(p.Diagnostics)
	}
}

func (s *server) call(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return s.Call(ctx, method, params, result)
}

// locate repeats a request until it has at least so many answers, and returns the seconds since the start.
func (s *server) locate(method string, offset, least int) (seconds float64, count int, err error) {
	params := object{"textDocument": object{"uri": s.uri}, "position": lsptest.PositionOf(s.text, offset), "context": object{"includeDeclaration": false}}
	for time.Since(s.started) < patience {
		var found []lsptest.Location
		if err := s.call(method, params, &found); err != nil || len(found) >= least {
			return time.Since(s.started).Seconds(), len(found), err
		}
		time.Sleep(50 * time.Millisecond)
	}
	return 0, 0, fmt.Errorf("%s never had %d answers", method, least)
}

// edit returns the milliseconds until the diagnostics of the new text arrive, and their number.
func (s *server) edit(start, end int, with string) (milliseconds float64, count int, err error) {
	s.version++
	s.awaited.Store(int64(s.version))
	change := lsptest.Edit(s.uri, s.version, s.text, start, end, with)
	s.text = s.text[:start] + with + s.text[end:]
	sent := time.Now()
	if err := s.Notify("textDocument/didChange", change); err != nil {
		return 0, 0, err
	}
	select {
	case count = <-s.checked:
		return 1000 * time.Since(sent).Seconds(), count, nil
	case <-time.After(patience):
		return 0, 0, fmt.Errorf("version %d got no diagnostics", s.version)
	}
}

func (s *server) peakMebibytes() (size float64, err error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(rest, &size)
	return size / 1024, err
}

// settle waits until the server has used no processor time for half a second.
func (s *server) settle() error {
	for last := ""; ; time.Sleep(500 * time.Millisecond) {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.process.Process.Pid))
		if err != nil {
			return err
		}
		const userTime = 13
		now := strings.Fields(string(stat))[userTime]
		if now == last {
			return nil
		}
		last = now
	}
}
