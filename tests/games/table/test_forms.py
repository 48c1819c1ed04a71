from django import forms

from games.table import forms as table_forms


def test_no_form_read_by_its_fields_alone_has_a_method_that_would_be_skipped():
    with_methods = {
        name
        for name, form in vars(table_forms).items()
        if isinstance(form, type) and issubclass(form, forms.Form)
        if any(each.startswith("clean") for each in vars(form))
    }
    assert with_methods == {"NewDealForm"}  # made as a whole form, for its page
