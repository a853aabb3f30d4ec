package quickread

// A browser has no pipes.
const nonblocking = 0
