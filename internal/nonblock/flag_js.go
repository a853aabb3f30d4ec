package nonblock

// Flag is nothing in a browser, which has no pipes.
const Flag = 0
