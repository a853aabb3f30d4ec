package syntax

import (
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/reuse"
	"github.com/ambit/ambit/source"
)

// This file is the lexer's inner loop. It leaves to scanToken all that is not plain.

const batchSize = 128

// A hazard is a reason why a token that starts with one byte may not be plain, given the byte that follows it.
type hazard uint8

const (
	always        hazard = 1 << iota // a number, a quote, "{", or a character outside the tables
	longerWord                       // by a character outside the tables
	longerSign                       // an operator of several characters, or a comment
	fractionPoint                    // ".5"
)

var startHazards, nextHazards = func() (start, next [256]hazard) {
	for c, class := range byteClasses {
		start[c] = [...]hazard{otherByte: always, letterByte: longerWord, digitByte: always, operatorByte: longerSign}[class]
		next[c] = [...]hazard{otherByte: longerWord, digitByte: fractionPoint, operatorByte: longerSign}[class] | always
	}
	start['.'] |= fractionPoint
	start['{'] |= always
	next['>'] |= longerSign
	return start, next
}()

// scanBatch appends at least one token.
func (l *lexer) scanBatch() {
	first := len(l.tokens)
	if cap(l.tokens)-first < batchSize {
		l.tokens = reuse.GrowInStep(l.tokens, batchSize, float64(l.offset-l.first+1)/float64(len(l.text)-l.first+1))
	}
	batch := (*[batchSize]token)(l.tokens[first : first+batchSize])
	count, more := 0, true
	for l.wordCount = 0; more; {
		if l.doc == 0 {
			count = l.scanPlain(batch, count)
		}
		if count == batchSize {
			break
		}
		if t := &batch[count]; l.scanToken(t, count) {
			count++
			more = count < batchSize && t.kind != tEOF && (t.kind != tLbrace || !l.skipsBodies)
		}
	}
	l.tokens = l.tokens[:first+count]
	l.nameWords(batch)
	if len(l.input.marks) > 0 {
		for i := range count {
			batch[i].start, batch[i].end = l.input.toRaw(batch[i].start), l.input.toRaw(batch[i].end)
		}
	}
}

// scanPlain adds words and lone characters to a batch, up to any other token, and returns the new count. Four tokens in
// five are such. It calls nothing, so that all its state stays in registers.
func (l *lexer) scanPlain(batch *[batchSize]token, count int) int {
	const eightSpaces = 0x2020202020202020
	text, i, words := l.text, l.offset, l.wordCount
	for uint(count) < batchSize && uint(i) < uint(len(text)) {
		c, end := text[i], i+1
		class := byteClasses[c]
		if class == blankByte {
			for i = end; c == '\n' && i+8 <= len(text) && load64(text[i:]) == eightSpaces; {
				i += 8
			}
			for uint(i) < uint(len(text)) && text[i] == ' ' {
				i++
			}
			continue
		}
		for class == letterByte && uint(end) < uint(len(text)) && wordBytes[text[end]] {
			end++
		}
		if uint(end) >= uint(len(text)) || startHazards[c]&nextHazards[text[end]] != 0 {
			break
		}
		t := &batch[count]
		t.kind, t.needsMinus, t.start, t.end, t.value, t.doc = byteTokens[c], false, source.Pos(i), source.Pos(end), 0, 0
		if class == letterByte {
			l.words[words%batchSize] = uint8(count)
			words++
		}
		i, count = end, count+1
	}
	l.offset, l.wordCount = i, words
	return count
}

func (l *lexer) scanAll() {
	for len(l.tokens) == 0 || l.tokens[len(l.tokens)-1].kind != tEOF {
		l.scanBatch()
	}
}

// nameWords finishes the tokens of a batch's plain words.
func (l *lexer) nameWords(batch *[batchSize]token) {
	words, keys, text := l.words[:l.wordCount], l.keys[:l.wordCount], l.input.text
	for i, index := range words {
		t := &batch[index%batchSize]
		keys[i] = names.KeyAt(text, int(t.start), int(t.end))
	}
	known := names.Touch(keys)
	for i, index := range words {
		t, name := &batch[index%batchSize], known.Find(keys[i])
		if name == 0 {
			name = keys[i].Intern(text[t.start:t.end])
		}
		t.kind, t.value = wordKind(name), uint32(name)
	}
}

// load64 reads eight bytes. The compiler makes it one instruction.
func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}
