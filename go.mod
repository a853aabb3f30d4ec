module github.com/ambit/ambit

go 1.26.8

require golang.org/x/text v0.45.0 // indirect
