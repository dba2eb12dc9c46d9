"""Every setting, one topic a module. `environment` reads what an operator may set: see docs/operators/settings.md."""

from accounts.settings import *

from .base import *
from .channels import *
from .database import *
from .logs import *
from .mail import *
from .pages import *
from .parts import *
from .queue import *
from .security import *
