"""The lab: a thin shell over the library, in the browser.

A page's whole state is a flat table of text, kept in the address bar. The browser posts it to `/parts/NAME`, a worker
process draws that part of the page as HTML, and the browser patches it in. The server keeps nothing between requests.
"""
