"""Headless Firefox, from the tests' environment."""

import os
from pathlib import Path

from selenium import webdriver


def start_firefox() -> webdriver.Firefox:
    home = Path(os.environ["ENGINE_ENV"])
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = str(home / "bin/FirefoxApp/firefox")
    env = {**os.environ, "LD_LIBRARY_PATH": str(home / "lib")}
    return webdriver.Firefox(
        options, webdriver.FirefoxService(str(home / "bin/geckodriver"), env=env)
    )
