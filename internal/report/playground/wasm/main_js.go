// Command wasm offers the playground's engine to the worker that starts it, as the function ambitAsk.
package main

import (
	"context"
	"encoding/json"
	"syscall/js"

	"github.com/ambit/ambit/internal/report/playground/engine"
)

func main() {
	js.Global().Set("ambitAsk", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var request engine.Request
		if err := json.Unmarshal([]byte(args[0].String()), &request); err != nil {
			panic(err)
		}
		answer, err := json.Marshal(engine.Ask(context.Background(), request, printer{args[1]}))
		if err != nil {
			panic(err)
		}
		return string(answer)
	}))
	select {}
}

// printer passes a program's output to a JavaScript function.
type printer struct{ print js.Value }

func (p printer) Write(text []byte) (int, error) {
	bytes := js.Global().Get("Uint8Array").New(len(text))
	js.CopyBytesToJS(bytes, text)
	p.print.Invoke(bytes)
	return len(text), nil
}
