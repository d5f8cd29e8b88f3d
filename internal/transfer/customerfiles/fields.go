// Package customerfiles reads customers from Niaga's own files and those of other systems.
package customerfiles

import (
	"regexp"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
)

type (
	row     = spreadsheets.Row
	reading = spreadsheets.Reading
	table   = spreadsheets.Table
)

// Kind matches customers by id, externalId, e-mail address, or name and phone number together. An empty cell keeps an existing customer's value.
var Kind = spreadsheets.Kind{
	Name: "customers", Fields: customerFields, Aside: spreadsheets.CatalogAside,
	Settle: settleCustomerColumns, Clean: cleanCustomers, Plan: planCustomers,
}

// firstPhoneTitles are those of the first release.
const firstPhoneTitles = `phonenumber mobile telepon telp notelp notelepon nomortelepon hp nohp nomorhp`

// customerFields has every title of a customers file. Those of the first release come first, so that they win as they did then.
var customerFields = []spreadsheets.FieldSpec{
	{Name: "name",
		Titles: `fullname customername nama namalengkap namapelanggan contactname clientname billingname completename namakonsumen namapembeli namacustomer namamember
		namakontak namaklien namaanggota customer pelanggan pembeli konsumen client nombre`},
	{Name: "email", Several: true, Resembles: regexp.MustCompile(`mail|surel`), Example: regexp.MustCompile(`@`),
		Titles: `emailaddress alamatemail surel customeremail useremail emailpelanggan emailcustomer billingemail contactemail primaryemail mail email1value email1 email#value email#`},
	{Name: "phone", Several: true, Resembles: regexp.MustCompile(`phone|mobile|tele?p|tlp|telf|ponsel|seluler|whatsapp|^(no|nomor|nomer)?(hp|wa)|hp$|^cell|^kontak|^contact(no|number)`),
		Example: regexp.MustCompile(`^\W{0,2}(\d[ ().-]{0,2}){9}`),
		Titles: firstPhoneTitles + ` nomerhp nomortelp notlp tlp telpon notelpon nomortelpon handphone nohandphone
		nomorhandphone ponsel noponsel nomorponsel seluler wa nowa nomorwa nomerwa whatsapp nowhatsapp nomorwhatsapp nowhatsapp* nomorwhatsapp* whatsappnumber hpwa wahp nohpwa nowahp notelpwa notelphp
		nomorhpwa kontak nokontak nomorkontak mobilephone mobilenumber mobileno phoneno telephone tel cell cellphone contactnumber customerphone primaryphone
		smsphonenumber phone1value phone1 billingphone phone#value phone# homephone businessphone workphone telefono`},
	{Name: "id"},
	{Name: "external_id", Titles: `customerid customercode customerno customernumber memberid idpelanggan kodepelanggan nopelanggan idmember kodemember nomember nomormember`},
	// name_if_new leaves a customer who exists the name that they have.
	{Name: "name_if_new"},
	{Name: "address_name"},
	{Name: "address_phone", Titles: `defaultaddressphone shippingphone addresstelephone`},
	{Name: "address_line1", Titles: `defaultaddressaddress1 address1 streetaddress streetaddress1 street addressstreet address1street billingaddress1 shippingaddress1 address
		billingaddress shippingaddress alamat alamatlengkap alamatpengiriman alamatpelanggan alamatrumah jalan`},
	{Name: "address_line2", Titles: `defaultaddressaddress2 address2 streetaddress2 street2 address1extendedaddress billingaddress2 shippingaddress2`},
	{Name: "address_district", Titles: `district kecamatan`},
	{Name: "address_city", Titles: `defaultaddresscity city town suburbcity address1city billingcity shippingcity kota kabupaten kotakabupaten kabupatenkota kabkota kotakab`},
	{Name: "address_province", Titles: `defaultaddressprovincecode province provincecode state stateprovince region addressregion address1region billingstate shippingstate provinsi propinsi`},
	{Name: "address_postal_code", Titles: `defaultaddresszip zip zipcode postalcode postcode zippostalcode addresspostcode address1postalcode billingpostcode shippingpostcode kodepos`},
	{Name: "address_country", Titles: `defaultaddresscountrycode countrycode countryid country countryregion addresscountryid address1country billingcountry shippingcountry negara`},

	{Name: "first_name", Foreign: true, Several: true, Titles: `givenname namadepan billingfirstname shippingfirstname`},
	{Name: "middle_name", Foreign: true, Titles: `additionalname namatengah`},
	{Name: "last_name", Foreign: true, Several: true, Titles: `surname familyname namabelakang billinglastname shippinglastname`},
	// other_name is for a row that has no other.
	{Name: "other_name", Foreign: true, Several: true, Titles: `displayname company companyname defaultaddresscompany billingcompany organizationname perusahaan namaperusahaan namatoko
		nickname namapanggilan username userlogin`},
	{Name: "role", Foreign: true, Titles: `roles`},
}

// settleCustomerColumns reads roles only in a list of WordPress's users.
func settleCustomerColumns(c spreadsheets.Columns) {
	if !c.Titled("email", "useremail") {
		c.Release("role")
	}
}
