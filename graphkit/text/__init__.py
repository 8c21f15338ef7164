"""Reading what people wrote: post HTML, addresses, words and error lines."""
