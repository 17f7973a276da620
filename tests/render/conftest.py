import os
import shutil

import pytest

# Chromium takes half the time without a graphics process, spare processes and its own toolbar.
_UNUSED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,RenderDocument,"
    "SpareRendererForSitePerProcess"
)
_FLAGS = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={_UNUSED}"]


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if program is None:
        stop = pytest.fail if os.environ.get("SCORPION_REQUIRE_BROWSER") else pytest.skip
        stop("the page is tested in Chromium, and there is no chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS)
