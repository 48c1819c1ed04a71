"""Has the `site`'s pages note their own script errors, because WebKit's driver reports none.

Only a browser with the cookie gets the script. It comes first, so it hears of a module that cannot
be parsed or fetched, and it notes them in session storage, which outlives a reload.
"""

from django.http import HttpResponse

COOKIE = "note-script-errors"
READ_ERRORS = 'return JSON.parse(sessionStorage.scriptErrors ?? "[]")'

_PATH = "/test-support/script-errors.js"
_SCRIPT = """{
  const note = (error) => {
    const earlier = JSON.parse(sessionStorage.scriptErrors ?? "[]");
    sessionStorage.scriptErrors = JSON.stringify([...earlier, error]);
  };
  addEventListener("error", ({ message, filename, lineno, target }) => note(
    message ? `${message} (${filename}:${lineno})` : `Not loaded: ${target.src || target.href}`,
  ), true);
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} (${reason?.stack})`));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => note(`Refused: ${blockedURI}`));
}"""


def middleware(get_response):
    def respond(request):
        if request.path == _PATH:
            return HttpResponse(_SCRIPT, content_type="text/javascript")
        response = get_response(request)
        if COOKIE in request.COOKIES and not response.streaming:
            first = f'<head><script src="{_PATH}"></script>'
            response.content = response.content.replace(b"<head>", first.encode(), 1)
        return response

    return respond
