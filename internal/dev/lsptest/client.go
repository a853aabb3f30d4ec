// Package lsptest is a small client for any language server, for tests and benchmarks. It speaks plain JSON, so that
// it shares no idea of the protocol with the server.
package lsptest

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"sync"
)

// Object is a JSON object.
type Object = map[string]any

// Error is a server's refusal.
type Error struct {
	Code    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s (%d)", e.Message, e.Code) }

type message struct {
	ID             json.RawMessage
	Method         string
	Params, Result json.RawMessage
	Error          *Error
}

// Client is one connection. It is safe for concurrent use.
type Client struct {
	writing sync.Mutex
	out     io.Writer
	closed  chan struct{}

	mu      sync.Mutex
	lastID  int
	waiting map[string]chan message
	answers map[string]any
}

// NewClient reads from a server until its output ends. It passes notifications and requests to hear, in order, and
// answers each request with null, unless [Client.Answer] says otherwise.
func NewClient(in io.Reader, out io.Writer, hear func(method string, params json.RawMessage)) *Client {
	c := &Client{out: out, closed: make(chan struct{}), waiting: map[string]chan message{}, answers: map[string]any{}}
	go func() {
		defer close(c.closed)
		for reader := bufio.NewReader(in); ; {
			m, err := read(reader)
			if err != nil {
				return
			}
			if m.Method == "" {
				c.deliver(m)
				continue
			}
			if hear(m.Method, m.Params); m.ID != nil {
				c.mu.Lock()
				result := c.answers[m.Method]
				c.mu.Unlock()
				go func() { _ = c.write(Object{"id": m.ID, "result": result}) }()
			}
		}
	}()
	return c
}

// Answer sets the result for the server's requests of one method.
func (c *Client) Answer(method string, result any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.answers[method] = result
}

func read(reader *bufio.Reader) (m message, err error) {
	header, err := textproto.NewReader(reader).ReadMIMEHeader()
	if err != nil {
		return m, err
	}
	length, err := strconv.ParseUint(header.Get("Content-Length"), 10, 31)
	if err != nil {
		return m, err
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(reader, body); err != nil {
		return m, err
	}
	return m, json.Unmarshal(body, &m)
}

func (c *Client) deliver(m message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if answer := c.waiting[string(m.ID)]; answer != nil {
		delete(c.waiting, string(m.ID))
		answer <- m
	}
}

func (c *Client) write(m Object) error {
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
	if err != nil {
		return err
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	_, err = fmt.Fprintf(c.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}

// Notify sends a notification.
func (c *Client) Notify(method string, params any) error {
	return c.write(Object{"method": method, "params": params})
}

// Call sends a request, and decodes its answer into result unless that is nil.
func (c *Client) Call(ctx context.Context, method string, params, result any) error {
	answer := make(chan message, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.waiting[strconv.Itoa(id)] = answer
	c.mu.Unlock()
	if err := c.write(Object{"id": id, "method": method, "params": params}); err != nil {
		return err
	}
	select {
	case m := <-answer:
		if m.Error != nil {
			return m.Error
		} else if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	case <-c.closed:
		return errors.New("the server has ended without answering " + method)
	case <-ctx.Done():
		return fmt.Errorf("%s: %w", method, ctx.Err())
	}
}
