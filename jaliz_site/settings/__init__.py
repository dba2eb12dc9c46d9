"""Every setting, one topic a module. What an operator may set is read through `environment`; see docs/settings.md."""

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
