from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


def lessons(request: HttpRequest) -> HttpResponse:
    return redirect("help")
