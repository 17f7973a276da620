import os
import shutil
import subprocess
import time

import pytest

# Chromium takes half the time without a graphics process, spare processes and its own toolbar.
_UNUSED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,RenderDocument,"
    "SpareRendererForSitePerProcess"
)
_FLAGS = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={_UNUSED}"]
_SECONDS_TO_START = 60


def _find_browser(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        stop = pytest.fail if os.environ.get("SCORPION_REQUIRE_BROWSER") else pytest.skip
        stop(f"this test needs a browser, and there is no {names[0]} on PATH")
    return program


@pytest.fixture(scope="session")
def browser():
    program = _find_browser("chromium", "chromium-browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS)


@pytest.fixture
def firefox(tmp_path_factory):
    """Playwright drives only its own build of Firefox, so the system's is driven by Marionette."""
    program = _find_browser("firefox-esr", "firefox")
    from marionette_driver.marionette import Marionette

    profile = tmp_path_factory.mktemp("firefox")
    # With port 0 Firefox picks a free port, and writes its number into the profile.
    (profile / "user.js").write_text('user_pref("marionette.port", 0);\n', "utf-8")
    port_file = profile / "MarionetteActivePort"
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    environment = os.environ | {"HOME": str(profile)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, **quiet) as process:
        try:
            deadline = time.monotonic() + _SECONDS_TO_START
            while not (port_file.exists() and port_file.read_text("utf-8").strip()):
                assert process.poll() is None, "Firefox has ended"
                assert time.monotonic() < deadline, "Firefox has not started"
                time.sleep(0.05)
            driver = Marionette("127.0.0.1", port=int(port_file.read_text("utf-8")))
            driver.start_session()
            yield driver
            driver.delete_session()
        finally:
            process.terminate()
