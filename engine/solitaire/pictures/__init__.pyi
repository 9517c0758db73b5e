from .contest_site import site as site
from .drawing import svg as svg
from .page import html as html
